use crate::{ArraysMut, EnvError, FeatureArraysMut, FeatureSet, Layout};

/// Where an environment writes its observations. Either kind of arrays converts into it.
#[derive(Debug)]
#[non_exhaustive]
pub enum Rows<'a> {
    /// As the league's grids.
    Grids(ArraysMut<'a>),
    /// As the environment's [features](crate::Setup::features).
    Features(FeatureArraysMut<'a>),
}

impl Rows<'_> {
    pub(crate) fn check(&self, layout: Layout, set: Option<FeatureSet>, rows: usize) -> Result<(), EnvError> {
        match self {
            Self::Grids(arrays) => arrays.check(layout, rows),
            Self::Features(arrays) => arrays.check(set.ok_or(EnvError::NoFeatures)?, layout.size, rows),
        }
    }

    /// Splits off the first `rows` of those that were checked.
    pub(crate) fn take(&mut self, layout: Layout, set: Option<FeatureSet>, rows: usize) -> Self {
        match self {
            Self::Grids(arrays) => arrays.take(layout, rows).into(),
            Self::Features(arrays) => arrays.take(set.unwrap_or_default(), layout.size, rows).into(),
        }
    }

    pub(crate) fn reborrow(&mut self) -> Rows<'_> {
        match self {
            Self::Grids(arrays) => arrays.reborrow().into(),
            Self::Features(arrays) => arrays.reborrow().into(),
        }
    }
}

impl<'a> From<ArraysMut<'a>> for Rows<'a> {
    fn from(arrays: ArraysMut<'a>) -> Self {
        Self::Grids(arrays)
    }
}

impl<'a> From<FeatureArraysMut<'a>> for Rows<'a> {
    fn from(arrays: FeatureArraysMut<'a>) -> Self {
        Self::Features(arrays)
    }
}

#[expect(clippy::mut_mut, reason = "it shortens the caller's slice")]
pub(crate) fn split_off<'a, T>(values: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    values.split_off_mut(..count).expect("the lengths were checked")
}
