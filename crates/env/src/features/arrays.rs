//! Features in rows, one flat array for each field.

use generals_map::Size;

use super::planes::FULL;
use crate::rows::split_off;
use crate::{EnvError, FeatureSet, FlatActions};

/// Rows of features, with planes of bytes. [`FeatureArraysMut`] describes the fields.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "they are those of `FeatureArraysMut`")]
pub struct FeatureArrays {
    pub planes: Vec<u8>,
    pub numbers: Vec<f32>,
    pub action_mask: Vec<i8>,
}

/// Memory for rows of features, which may be anyone's.
#[derive(Debug)]
pub struct FeatureArraysMut<'a> {
    /// Rows × [planes](FeatureSet::planes) × height × width.
    pub planes: PlanesMut<'a>,
    /// Rows × [numbers](FeatureSet::numbers), each from −1 to 1.
    pub numbers: &'a mut [f32],
    /// Rows × [`FlatActions::count`]: 1 where the action is legal.
    pub action_mask: &'a mut [i8],
}

/// Memory for planes.
#[derive(Debug)]
pub enum PlanesMut<'a> {
    /// From 0 to 255. These are quicker to write, and to store.
    Bytes(&'a mut [u8]),
    /// The bytes divided by 255.
    Floats(&'a mut [f32]),
}

/// The lengths of the planes, the numbers and the masks.
fn lengths(set: FeatureSet, size: Size, rows: usize) -> [usize; 3] {
    [set.planes().len() * size.area(), set.numbers().len(), FlatActions::new(size).count()].map(|one| rows * one)
}

impl FeatureArrays {
    /// Room for `rows` observations of boards that are padded to `size`.
    pub fn new(set: FeatureSet, size: Size, rows: usize) -> Self {
        let [planes, numbers, masks] = lengths(set, size, rows);
        Self { planes: vec![0; planes], numbers: vec![0.0; numbers], action_mask: vec![0; masks] }
    }

    /// All of it, to write to.
    pub fn as_mut(&mut self) -> FeatureArraysMut<'_> {
        let Self { planes, numbers, action_mask } = self;
        FeatureArraysMut { planes: PlanesMut::Bytes(planes), numbers, action_mask }
    }
}

impl FeatureArraysMut<'_> {
    pub(crate) fn check(&self, set: FeatureSet, size: Size, rows: usize) -> Result<(), EnvError> {
        let fits = [self.planes.len(), self.numbers.len(), self.action_mask.len()] == lengths(set, size, rows);
        if fits { Ok(()) } else { Err(EnvError::Arrays(rows)) }
    }

    /// Splits off the first `rows`, which it must have.
    pub(crate) fn take(&mut self, set: FeatureSet, size: Size, rows: usize) -> Self {
        let [planes, numbers, masks] = lengths(set, size, rows);
        Self {
            planes: self.planes.take(planes),
            numbers: split_off(&mut self.numbers, numbers),
            action_mask: split_off(&mut self.action_mask, masks),
        }
    }

    pub(crate) fn reborrow(&mut self) -> FeatureArraysMut<'_> {
        let planes = match &mut self.planes {
            PlanesMut::Bytes(bytes) => PlanesMut::Bytes(bytes),
            PlanesMut::Floats(floats) => PlanesMut::Floats(floats),
        };
        FeatureArraysMut { planes, numbers: self.numbers, action_mask: self.action_mask }
    }
}

impl PlanesMut<'_> {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Floats(floats) => floats.len(),
        }
    }

    pub(crate) fn take(&mut self, count: usize) -> Self {
        match self {
            Self::Bytes(bytes) => Self::Bytes(split_off(bytes, count)),
            Self::Floats(floats) => Self::Floats(split_off(floats, count)),
        }
    }

    /// `source` has its length.
    pub(crate) fn copy_from(self, source: &[u8]) {
        match self {
            Self::Bytes(bytes) => bytes.copy_from_slice(source),
            Self::Floats(floats) => {
                for (float, &byte) in floats.iter_mut().zip(source) {
                    *float = f32::from(byte) / f32::from(FULL);
                }
            }
        }
    }
}
