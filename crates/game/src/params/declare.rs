/// Declares a struct of tunable `f32` fields, each with its meaning, default and range in one place.
///
/// The struct gets `Default`, a `table()` of its defaults for files and tuners, and `From<&ParamTable>`.
///
/// ```
/// generals_game::parameters! {
///     /// How the bot behaves.
///     pub struct Params {
///         /// The turn of the round on which the attack starts.
///         launch_turn = 30.0, 10.0..=45.0;
///     }
/// }
///
/// let table = Params::table().with_toml("launch_turn = 25")?;
/// assert_eq!(Params::from(&table).launch_turn, 25.0);
/// # Ok::<(), generals_game::ParamError>(())
/// ```
#[macro_export]
macro_rules! parameters {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $Params:ident {
            $( $(#[doc = $meaning:literal])+ $name:ident = $default:literal, $min:literal ..= $max:literal; )+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        $visibility struct $Params {
            $( $(#[doc = $meaning])+ $visibility $name: f32, )+
        }

        impl $Params {
            /// Every parameter, at its default.
            $visibility fn table() -> $crate::ParamTable {
                const SPECS: &[$crate::ParamSpec] =
                    &[$( $crate::ParamSpec::new(stringify!($name), $default, $min, $max, concat!($($meaning),+)) ),+];
                $crate::ParamTable::new(SPECS)
            }
        }

        impl Default for $Params {
            fn default() -> Self {
                Self { $( $name: $default ),+ }
            }
        }

        /// A parameter that the table lacks keeps its default.
        impl From<&$crate::ParamTable> for $Params {
            fn from(table: &$crate::ParamTable) -> Self {
                Self { $( $name: table.get(stringify!($name)).map_or($default, |(_, value)| value as f32) ),+ }
            }
        }
    };
}
