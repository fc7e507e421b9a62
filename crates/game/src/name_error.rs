/// A text names no [`Variant`](crate::Variant), [`Release`](crate::Release) or [`Effort`](crate::Effort).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {found:?}; expected {expected}")]
pub struct NameError {
    kind: &'static str,
    found: String,
    expected: &'static str,
}

impl NameError {
    pub(crate) fn new(kind: &'static str, found: &str, expected: &'static str) -> Self {
        Self { kind, found: found.to_owned(), expected }
    }
}
