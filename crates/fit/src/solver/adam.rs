/// How slowly the means of the gradient and of its square forget.
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;
/// Keeps a parameter that has had no gradient where it is.
const TINY: f32 = 1e-6;

/// The optimiser `AdamW`: each parameter moves by its recent gradient, against the usual size of that gradient.
#[derive(Debug)]
pub(super) struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub(super) fn new(parameters: usize) -> Self {
        Self { means: vec![0.0; parameters], squares: vec![0.0; parameters], steps: 0 }
    }

    pub(super) fn steps(&self) -> i32 {
        self.steps
    }

    /// Takes a step against the gradient that is the sum of `parts`.
    pub(super) fn step(&mut self, parameters: &mut [f32], parts: &[Vec<f32>], rate: f32, decay: f32) {
        let mut gradient = vec![0.0; parameters.len()];
        for part in parts {
            super::add(&mut gradient, part);
        }
        self.steps += 1;
        // Both means start from zero, and so are too small by these shares.
        let (mean_share, square_share) = (1.0 - MOMENTUM.powi(self.steps), 1.0 - MEMORY.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((parameter, slope), (mean, square)) in parameters.iter_mut().zip(gradient).zip(moments) {
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *square += (1.0 - MEMORY) * (slope * slope - *square);
            *parameter -= rate * (*mean / mean_share / ((*square / square_share).sqrt() + TINY) + decay * *parameter);
        }
    }
}
