/// Declares a struct of tunable `f32` fields, each with its meaning, default and range in one place.
///
/// The struct gets `Default`, a `table()` of its defaults for files and tuners, and `From<&ParamTable>`. A field may
/// name sections in which it has another value. The table lists that as `section.name`, and `in_section` reads it.
/// No field may be called `version` or share its name with a section, as a file could not hold both.
///
/// When you remove a field, or its value in a section, list it under `retired`, so that saved files still open.
///
/// ```
/// generals_game::parameters! {
///     /// How the bot behaves.
///     pub struct Params {
///         /// The turn of the round on which the attack starts.
///         launch_turn = 30.0, 10.0..=45.0, ffa = 40.0;
///     }
///     retired = ["patience"];
/// }
///
/// let table = Params::table().with_toml("launch_turn = 25 \n patience = 3")?;
/// assert_eq!(Params::from(&table).launch_turn, 25.0);
/// assert_eq!(Params::in_section(&table, "ffa").launch_turn, 40.0);
/// assert_eq!(table.warning().unwrap(), "these parameters are retired and have no effect: patience");
/// # Ok::<(), generals_game::ParamError>(())
/// ```
#[macro_export]
macro_rules! parameters {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $Params:ident {
            $(
                $(#[doc = $meaning:literal])+
                $name:ident = $default:literal, $min:literal ..= $max:literal $(, $section:ident = $special:literal)*;
            )+
        }
        $(retired = [$($retired:literal),* $(,)?];)?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        $visibility struct $Params {
            $( $(#[doc = $meaning])+ $visibility $name: f32, )+
        }

        impl $Params {
            /// Every parameter, at its default.
            $visibility fn table() -> $crate::ParamTable {
                const SPECS: &[$crate::ParamSpec] = &[$(
                    $crate::ParamSpec::new(stringify!($name), $default, $min, $max, concat!($($meaning),+)),
                    $($crate::ParamSpec::new(
                        concat!(stringify!($section), ".", stringify!($name)),
                        $special,
                        $min,
                        $max,
                        concat!("What `", stringify!($name), "` is in the section `", stringify!($section), "`."),
                    ),)*
                )+];
                $crate::ParamTable::new(SPECS)$(.with_retired(&[$($retired),*]))?
            }

            /// The values of `table` that hold in `section`: its own where it has one, and else the general one.
            $visibility fn in_section(table: &$crate::ParamTable, section: &str) -> Self {
                let value = |name: &str| table.value_in(section, name).map(|value| value as f32);
                Self { $( $name: value(stringify!($name)).unwrap_or($default), )+ }
            }
        }

        impl Default for $Params {
            fn default() -> Self {
                Self { $( $name: $default, )+ }
            }
        }

        /// A parameter that the table lacks keeps its default.
        impl From<&$crate::ParamTable> for $Params {
            fn from(table: &$crate::ParamTable) -> Self {
                Self::in_section(table, "")
            }
        }
    };
}
