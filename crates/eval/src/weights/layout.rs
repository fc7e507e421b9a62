/// The name of a term or a column, and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    name: &'static str,
    meaning: &'static str,
}

impl Name {
    /// A name with its meaning, which is one line.
    pub const fn new(name: &'static str, meaning: &'static str) -> Self {
        Self { name, meaning: meaning.trim_ascii() }
    }

    /// The name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it means.
    pub const fn meaning(&self) -> &'static str {
        self.meaning
    }
}

/// The shape of a table of [`Weights`](crate::Weights): a row for each term, and columns that are blended.
#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    kind: &'static str,
    terms: &'static [Name],
    columns: &'static [Name],
    networks: &'static [&'static str],
}

impl Layout {
    /// A layout whose files say that they are of `kind`.
    ///
    /// # Panics
    ///
    /// If there is no column.
    pub const fn new(kind: &'static str, terms: &'static [Name], columns: &'static [Name]) -> Self {
        assert!(!columns.is_empty(), "a layout has at least one column");
        Self { kind, terms, columns, networks: &[] }
    }

    /// The same layout, in which each regime may have `networks` of these names.
    #[must_use]
    pub const fn with_networks(self, networks: &'static [&'static str]) -> Self {
        Self { networks, ..self }
    }

    /// The names of the networks that a regime may have.
    pub const fn networks(&self) -> &'static [&'static str] {
        self.networks
    }

    /// What its weights are for.
    pub const fn kind(&self) -> &'static str {
        self.kind
    }

    /// Its rows.
    pub const fn terms(&self) -> &'static [Name] {
        self.terms
    }

    /// Its columns.
    pub const fn columns(&self) -> &'static [Name] {
        self.columns
    }

    /// The number of weights for one regime.
    pub const fn area(&self) -> usize {
        self.terms.len() * self.columns.len()
    }
}

/// Declares a struct of `f32` terms, each with its name and meaning in one place, for a [`Layout`].
///
/// ```
/// generals_eval::terms! {
///     /// What a raid comes to.
///     struct Raid {
///         /// The tiles taken.
///         captures,
///         /// The army lost.
///         losses,
///     }
/// }
///
/// assert_eq!(Raid::NAMES[1].name(), "losses");
/// assert_eq!(Raid { captures: 3.0, ..Raid::default() }.to_array(), [3.0, 0.0]);
/// ```
#[macro_export]
macro_rules! terms {
    ($(#[$attribute:meta])* $visibility:vis struct $Terms:ident { $($(#[doc = $meaning:literal])+ $name:ident,)+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        $visibility struct $Terms {
            $($(#[doc = $meaning])+ $visibility $name: f32,)+
        }

        impl $Terms {
            /// Each term's name and meaning.
            $visibility const NAMES: &'static [$crate::Name] =
                &[$($crate::Name::new(stringify!($name), concat!($($meaning),+))),+];
            /// The number of terms.
            $visibility const COUNT: usize = Self::NAMES.len();

            /// The terms, in the order of their names.
            $visibility fn to_array(self) -> [f32; Self::COUNT] {
                [$(self.$name),+]
            }
        }
    };
}
