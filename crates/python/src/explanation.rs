use generals_game::Action;
use generals_map::{MapMatrix, Seat, Size, Tile};
use numpy::{PyArray2, ToPyArray};
use pyo3::prelude::*;

use crate::arguments::{Arg, refuse};

/// Why an agent chose its action, in terms that the viewer draws.
#[pyclass(module = "generals_rs")]
pub(crate) struct Explanation {
    pub(crate) said: generals_game::Explanation,
    size: Size,
}

impl Explanation {
    pub(crate) fn new(said: generals_game::Explanation, size: Size) -> Self {
        Self { said, size }
    }

    fn on_board(&self, tile: Option<Tile>) -> PyResult<Tile> {
        tile.filter(|&tile| self.size.contains(tile)).ok_or_else(|| refuse("that is off the board"))
    }
}

#[pymethods]
impl Explanation {
    /// Names the plan chosen.
    #[pyo3(signature = (plan, value=Arg(0.0)))]
    #[pyo3(text_signature = "($self, plan, value=0.0)")]
    fn choose(&mut self, plan: Arg<String>, value: Arg<f32>) {
        self.said.choose(&plan, *value);
    }

    /// Adds a plan that was passed over.
    fn rival(&mut self, plan: Arg<String>, value: Arg<f32>) {
        self.said.rival(&plan, *value);
    }

    /// Adds a heat layer. Any padding is cut off.
    fn layer(&mut self, name: Arg<String>, values: Arg<MapMatrix<f32>>) -> PyResult<()> {
        let (found, size) = (values.size(), self.size);
        if found.height() < size.height() || found.width() < size.width() {
            return Err(refuse(format_args!("the layer is {found}, but the board is {size}")));
        }
        self.said.layer(&name, &MapMatrix::from_fn(size, |tile| values[tile]));
        Ok(())
    }

    /// Adds an arrow for each move among `actions`.
    fn draw(&mut self, name: Arg<String>, actions: Arg<Vec<Action>>) -> PyResult<()> {
        let moves = || actions.iter().filter_map(|action| action.as_move());
        for mv in moves() {
            self.on_board(self.size.step(self.on_board(Some(mv.from))?, mv.direction))?;
        }
        self.said.draw(&name, moves());
        Ok(())
    }

    /// Records where the general of `seat` is taken to be.
    fn guess(&mut self, seat: Arg<Seat>, tile: Arg<Tile>, probability: Arg<f32>) -> PyResult<()> {
        self.said.guess(*seat, self.on_board(Some(*tile))?, *probability);
        Ok(())
    }

    /// Adds a line of text.
    fn note(&mut self, line: Arg<String>) {
        self.said.note(line.0);
    }

    /// The name of the plan chosen.
    #[getter]
    fn plan(&self) -> &str {
        &self.said.plan
    }

    /// What the plan is taken to be worth.
    #[getter]
    fn value(&self) -> f32 {
        self.said.value
    }

    /// The name and value of each plan passed over.
    #[getter]
    fn rivals(&self) -> Vec<(&str, f32)> {
        self.said.rivals.iter().map(|rival| (rival.plan.as_str(), rival.value)).collect()
    }

    /// The name and values of each heat layer.
    #[getter]
    fn layers<'py>(&self, py: Python<'py>) -> Vec<(&str, Bound<'py, PyArray2<f32>>)> {
        self.said.layers.iter().map(|layer| (layer.name.as_str(), layer.values.view().to_pyarray(py))).collect()
    }

    /// The lines of text.
    #[getter]
    fn notes(&self) -> &[String] {
        &self.said.notes
    }

    fn __repr__(&self) -> String {
        format!("<Explanation of {:?}, worth {}>", self.said.plan, self.said.value)
    }
}
