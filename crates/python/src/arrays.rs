//! Observations as dictionaries of arrays. Rust writes straight into the arrays' memory.

use generals_env::{ArraysMut, Layout, RuleCodes};
use generals_game::{Observation, Rules, Score};
use generals_map::{Grids, MapMatrix, Seat, Size, Teams};
use numpy::ndarray::ArrayD;
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn, PyUntypedArray, dtype, get_array_module};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};

use crate::arguments::refuse;

/// Where the arrays of some rows come from.
pub(crate) struct Batch<'a, 'py> {
    pub(crate) py: Python<'py>,
    /// The axes before each field's own.
    leading: &'a [usize],
    /// The arrays of the last call, if they are to be written again.
    kept: Option<&'a Bound<'py, PyDict>>,
}

impl<'a, 'py> Batch<'a, 'py> {
    pub(crate) fn new(py: Python<'py>, leading: &'a [usize]) -> Self {
        Self { py, leading, kept: None }
    }

    pub(crate) fn reusing(self, kept: Option<&'a Bound<'py, PyDict>>) -> Self {
        Self { kept, ..self }
    }

    /// Every element is written, on all threads, so new memory is not cleared first on one.
    pub(crate) fn array<T: Element>(&self, name: &str, own: &[usize]) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
        let array = if let Some(array) = self.kept.map(|kept| kept.get_item(name)).transpose()?.flatten() {
            array
        } else {
            let shape = [self.leading, own].concat();
            let array = self.py.import("numpy")?.call_method1("empty", (shape, dtype::<T>(self.py)))?;
            self.kept.map(|kept| kept.set_item(name, &array)).transpose()?;
            array
        };
        let taken =
            |_| refuse(format_args!("with copy=False, {name} must stay writable, and one thread steps at a time"));
        array.cast_into::<PyArrayDyn<T>>()?.try_readwrite().map_err(taken)
    }
}

/// The league's grids, as `write` fills them.
pub(crate) fn write<'py, T>(
    batch: &Batch<'_, 'py>,
    layout: Layout,
    write: impl FnOnce(ArraysMut<'_>) -> PyResult<T>,
) -> PyResult<(Bound<'py, PyDict>, T)> {
    let (py, grid) = (batch.py, [layout.size.height(), layout.size.width()]);
    let mut type_grid = batch.array("type_grid", &grid)?;
    let mut owner_grid = batch.array("owner_grid", &grid)?;
    let mut army_grid = batch.array("army_grid", &grid)?;
    let mut mask = batch.array("mask", &[Layout::MASK_PLANES, grid[0], grid[1]])?;
    let mut numbers = batch.array("numbers", &[layout.numbers()])?;
    let result = write(ArraysMut {
        type_grid: type_grid.as_slice_mut()?,
        owner_grid: owner_grid.as_slice_mut()?,
        army_grid: army_grid.as_slice_mut()?,
        mask: mask.as_slice_mut()?,
        numbers: numbers.as_slice_mut()?,
    })?;

    let columns = |start: usize, count: usize| {
        numbers.get_item((py.Ellipsis(), PySlice::new(py, start as isize, (start + count) as isize, 1)))
    };
    let scores = |column: usize| columns(Layout::HEADER + column * layout.seat_count, layout.seat_count);
    let arrays = PyDict::new(py);
    arrays.set_item("type_grid", type_grid.as_any())?;
    arrays.set_item("owner_grid", owner_grid.as_any())?;
    arrays.set_item("army_grid", army_grid.as_any())?;
    arrays.set_item("mask", mask.call_method1("view", (dtype::<bool>(py),))?)?;
    arrays.set_item("turn", numbers.get_item((py.Ellipsis(), 0))?)?;
    arrays.set_item("seat", numbers.get_item((py.Ellipsis(), 1))?)?;
    arrays.set_item("shape", columns(2, 2)?)?;
    arrays.set_item("army", scores(0)?)?;
    arrays.set_item("land", scores(1)?)?;
    arrays.set_item("alive", scores(2)?.call_method1("astype", (dtype::<bool>(py),))?)?;
    arrays.set_item("team", scores(3)?)?;
    arrays.set_item("rules", columns(layout.numbers() - RuleCodes::COUNT, RuleCodes::COUNT)?)?;
    Ok((arrays, result))
}

/// The first `count` rows of each of `arrays`.
pub(crate) fn first_rows<'py>(arrays: &Bound<'py, PyDict>, count: usize) -> PyResult<Bound<'py, PyDict>> {
    let (py, first) = (arrays.py(), PyDict::new(arrays.py()));
    for (name, array) in arrays {
        first.set_item(name, array.get_item(PySlice::new(py, 0, count as isize, 1))?)?;
    }
    Ok(first)
}

/// `object` as an array of `what`, if it holds only whole numbers or truth values.
pub(crate) fn integers(object: &Bound<'_, PyAny>, what: &str) -> PyResult<ArrayD<i64>> {
    let array = get_array_module(object.py())?.call_method1("asarray", (object,));
    let array = array.map_err(|error| refuse(format_args!("{what} is not an array: {error}")))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if !b"biu".contains(&array.dtype().kind()) {
        return Err(refuse(format_args!("{what} must hold whole numbers, not {}", array.dtype())));
    }
    let array = array.call_method1("astype", (dtype::<i64>(object.py()), "C"))?;
    Ok(array.cast_into::<PyArrayDyn<i64>>()?.to_owned_array())
}

fn field(arrays: &Bound<'_, PyAny>, name: &str) -> PyResult<ArrayD<i64>> {
    integers(&arrays.get_item(name).map_err(|_| refuse(format_args!("the arrays have no {name:?}")))?, name)
}

fn shaped<T: TryFrom<i64>>(arrays: &Bound<'_, PyAny>, name: &str, shape: &[usize]) -> PyResult<Vec<T>> {
    let array = field(arrays, name)?;
    if array.shape() != shape {
        return Err(refuse(format_args!("{name} has the shape {:?}, not {shape:?}", array.shape())));
    }
    narrowed(array.iter(), name)
}

/// The rules and teams that one row of `arrays` was written under, unless it has been stored without them.
pub(crate) fn read_rules(arrays: &Bound<'_, PyAny>) -> PyResult<Option<(Rules, Teams)>> {
    if arrays.get_item("rules").is_err() {
        return Ok(None);
    }
    let codes: Vec<i64> = shaped(arrays, "rules", &[RuleCodes::COUNT])?;
    let rules = codes[..].try_into().ok().and_then(|codes| RuleCodes(codes).rules());
    let rules = rules.ok_or_else(|| refuse(format_args!("the rules {codes:?} are none that this version knows")))?;
    let labels: Vec<i64> = field(arrays, "team")?.into_iter().collect();
    Ok(Some((rules, Teams::labelled(&labels).map_err(refuse)?)))
}

/// Whether one row of `arrays` has a mask that allows a build.
pub(crate) fn allows_builds(arrays: &Bound<'_, PyAny>) -> bool {
    let mask = field(arrays, "mask").ok().filter(|mask| mask.ndim() > 0);
    mask.is_some_and(|mask| {
        mask.outer_iter().nth(Layout::MASK_PLANES - 1).is_some_and(|builds| builds.iter().any(|&it| it != 0))
    })
}

/// The observation that one row of `arrays` was written from, less its receipt and captures.
pub(crate) fn read(arrays: &Bound<'_, PyAny>, teams: Teams) -> PyResult<Observation> {
    let field = |name: &str| field(arrays, name);
    let counts = |name: &str, shape: &[usize]| shaped::<u32>(arrays, name, shape);
    let sides = counts("shape", &[2])?;
    let size = Size::new(sides[0] as usize, sides[1] as usize).map_err(refuse)?;
    let grids = Grids {
        type_grid: grid(field("type_grid")?, "type_grid", size)?,
        owner_grid: grid(field("owner_grid")?, "owner_grid", size)?,
        army_grid: grid(field("army_grid")?, "army_grid", size)?,
    };
    let seat = counts("seat", &[])?[0];
    let seat = Seat::new(seat as usize).ok_or_else(|| refuse(format_args!("there is no seat {seat}")))?;
    let mut board = grids.to_board(teams, seat).map_err(refuse)?;
    board.set_turn(counts("turn", &[])?[0]);

    let by_seat = |name| counts(name, &[teams.seat_count()]);
    let (army, land, alive) = (by_seat("army")?, by_seat("land")?, by_seat("alive")?);
    let mut observation = Observation::new(board);
    for (seat, score) in observation.scores.entries_mut() {
        *score = Score::new(army[seat.index()].into(), land[seat.index()].min(size.area() as u32));
        score.eliminated = alive[seat.index()] == 0;
    }
    Ok(observation)
}

/// The corner of `padded` that holds a board of `size`.
fn grid<T: TryFrom<i64> + Copy>(padded: ArrayD<i64>, name: &str, size: Size) -> PyResult<MapMatrix<T>> {
    if !matches!(*padded.shape(), [height, width] if height >= size.height() && width >= size.width()) {
        return Err(refuse(format_args!("{name} has the shape {:?}, and the board is {size}", padded.shape())));
    }
    let values = narrowed(size.tiles().map(|tile| &padded[[tile.row(), tile.col()]]), name)?;
    Ok(MapMatrix::from_fn(size, |tile| values[size.index(tile)]))
}

fn narrowed<'a, T: TryFrom<i64>>(values: impl IntoIterator<Item = &'a i64>, name: &str) -> PyResult<Vec<T>> {
    let narrow = |&value: &i64| value.try_into().map_err(|_| refuse(format_args!("{name} cannot hold {value}")));
    values.into_iter().map(narrow).collect()
}
