//! Tables of tunable numbers, and their TOML files.

mod declare;
mod file;

/// One tunable number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParamSpec {
    /// Its name in files and on the command line.
    pub name: &'static str,
    /// Its value unless another is given.
    pub default: f64,
    /// The least value allowed.
    pub min: f64,
    /// The greatest value allowed.
    pub max: f64,
    /// A line on what it does.
    pub meaning: &'static str,
}

impl ParamSpec {
    /// A parameter that ranges from `min` to `max`.
    ///
    /// # Panics
    ///
    /// If `default` is outside that range. In [`parameters!`](crate::parameters) that stops the build.
    pub const fn new(name: &'static str, default: f64, min: f64, max: f64, meaning: &'static str) -> Self {
        assert!(min <= default && default <= max, "a parameter's default is outside its range");
        Self { name, default, min, max, meaning: meaning.trim_ascii() }
    }
}

/// Why a parameter could not be set or a file of them read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParamError {
    /// No parameter has that name.
    #[error("unknown parameter {name:?}{}", nearest.map(|nearest| format!("; the nearest is {nearest:?}")).unwrap_or_default())]
    Unknown {
        /// The name given.
        name: String,
        /// The valid name most like it.
        nearest: Option<&'static str>,
    },
    /// The parameter and the section both exist, but the table gives the one no value in the other.
    #[error("{name} has no value of its own in the section {section:?}; set it outside any section")]
    NotInSection {
        /// The parameter.
        name: String,
        /// The section.
        section: String,
    },
    /// The table once had that parameter. A file may still name it.
    #[error("{0} is retired and has no effect")]
    Retired(String),
    /// The value is outside the parameter's range.
    #[error("{} = {value} is outside its range of {} to {}", spec.name, spec.min, spec.max)]
    OutOfRange {
        /// The parameter.
        spec: ParamSpec,
        /// The value given.
        value: f64,
    },
    /// The value is not a number.
    #[error("{0} must be a number")]
    NotANumber(String),
    /// The file is from a later release.
    #[error("the file has version {0}, and the newest known here is {newest}", newest = file::VERSION)]
    Version(i64),
    /// The file is not TOML, or its version is not a whole number.
    #[error("{0}")]
    Syntax(String),
    /// One of the faults above, on a line of a file.
    #[error("line {0}: {1}")]
    OnLine(usize, Box<Self>),
}

/// A value for each parameter of a table, always within its range. [`parameters!`](crate::parameters) declares one.
#[derive(Clone, Debug, PartialEq)]
pub struct ParamTable {
    specs: Vec<&'static ParamSpec>,
    values: Vec<f64>,
    retired: Vec<&'static str>,
    /// The retired names that files gave.
    passed_over: Vec<String>,
}

impl ParamTable {
    /// The defaults of `specs`.
    pub fn new(specs: &'static [ParamSpec]) -> Self {
        Self {
            specs: specs.iter().collect(),
            values: specs.iter().map(|spec| spec.default).collect(),
            retired: Vec::new(),
            passed_over: Vec::new(),
        }
    }

    /// The same table, which passes over `names` in a file, so that files saved before their removal still open.
    ///
    /// `name` covers that parameter in every section, and `section.name` in one.
    #[must_use]
    pub fn with_retired(self, names: &'static [&'static str]) -> Self {
        Self { retired: names.to_vec(), ..self }
    }

    /// This table and then `other`, so that two sets of parameters are saved and tuned as one. A name that both have
    /// is one parameter, with this table's range and value.
    #[must_use]
    pub fn and(mut self, other: &Self) -> Self {
        for (spec, value) in other.entries() {
            if self.specs.iter().all(|known| known.name != spec.name) {
                self.specs.push(spec);
                self.values.push(value);
            }
        }
        self.retired.extend(&other.retired);
        self
    }

    /// Each parameter with its value, in the order of the table.
    pub fn entries(&self) -> impl Iterator<Item = (&'static ParamSpec, f64)> {
        self.specs.iter().copied().zip(self.values.iter().copied())
    }

    /// A line that names the [retired](Self::with_retired) parameters that a file gave, if it gave any.
    pub fn warning(&self) -> Option<String> {
        let names = self.passed_over.join(", ");
        (!names.is_empty()).then(|| format!("these parameters are retired and have no effect: {names}"))
    }

    /// The parameter called `name`, with its value.
    ///
    /// # Errors
    ///
    /// If there is none. For a name that was never in the table, the error gives the nearest that is.
    pub fn get(&self, name: &str) -> Result<(&'static ParamSpec, f64), ParamError> {
        self.position(name).map(|index| (self.specs[index], self.values[index]))
    }

    /// The value of `section.name` if the table has that, and else of `name`.
    pub fn value_in(&self, section: &str, name: &str) -> Option<f64> {
        let find = |wanted: (&str, &str)| {
            self.entries().find(|(spec, _)| spec.name.ends_with(name) && section_and_name(spec.name) == wanted)
        };
        find((section, name)).or_else(|| find(("", name))).map(|(_, value)| value)
    }

    /// Sets the parameter called `name`.
    ///
    /// # Errors
    ///
    /// If there is none, or `value` is outside its range.
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), ParamError> {
        let index = self.position(name)?;
        let spec = *self.specs[index];
        if !(spec.min..=spec.max).contains(&value) {
            return Err(ParamError::OutOfRange { spec, value });
        }
        self.values[index] = value;
        Ok(())
    }

    fn position(&self, name: &str) -> Result<usize, ParamError> {
        self.specs.iter().position(|spec| spec.name == name).ok_or_else(|| self.why_missing(name))
    }

    fn why_missing(&self, full_name: &str) -> ParamError {
        let names = || self.specs.iter().map(|spec| spec.name);
        let (section, name) = section_and_name(full_name);
        let is_section = !section.is_empty() && names().any(|known| section_and_name(known).0 == section);
        if self.retired.iter().any(|&retired| retired == full_name || retired == name) {
            ParamError::Retired(full_name.to_owned())
        } else if is_section && names().any(|known| known == name) {
            ParamError::NotInSection { name: name.to_owned(), section: section.to_owned() }
        } else {
            let nearest = names().min_by_key(|known| strsim::damerau_levenshtein(known, full_name));
            ParamError::Unknown { name: full_name.to_owned(), nearest }
        }
    }
}

/// The two parts of `section.name`. Outside any section, the first is empty.
fn section_and_name(full_name: &str) -> (&str, &str) {
    full_name.split_once('.').unwrap_or(("", full_name))
}
