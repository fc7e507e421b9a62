/// A scaled input is cut off here, so that a value far outside those of the fit cannot outweigh the rest.
const LARGEST: f32 = 8.0;

/// One named input of a [`Network`](crate::Network), and how its values are brought to about the size of 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Its name.
    pub name: String,
    /// What is taken from the [compressed](Self::compress) value.
    pub centre: f32,
    /// What the rest is multiplied by.
    pub scale: f32,
}

impl Input {
    /// An input that is neither shifted nor scaled.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), centre: 0.0, scale: 1.0 }
    }

    /// Leaves a small value as it is, and takes about the root of a large one.
    ///
    /// Unlike a logarithm, a root is rounded alike on every machine.
    #[inline]
    pub fn compress(value: f32) -> f32 {
        value / (1.0 + value.abs()).sqrt()
    }

    /// What the first layer reads for `value`. A value that is not finite counts for nothing.
    #[inline]
    pub fn scaled(&self, value: f32) -> f32 {
        let scaled = (Self::compress(value) - self.centre) * self.scale;
        if scaled.is_nan() { 0.0 } else { scaled.clamp(-LARGEST, LARGEST) }
    }
}
