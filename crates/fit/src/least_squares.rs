/// The normal equations of a least-squares problem, which are also one step of Newton's method.
#[derive(Clone, Debug)]
pub(crate) struct Equations {
    /// The lower triangle, row by row.
    gram: Vec<Vec<f64>>,
    moment: Vec<f64>,
}

impl Equations {
    pub(crate) fn new(unknowns: usize) -> Self {
        Self { gram: (1..=unknowns).map(|length| vec![0.0; length]).collect(), moment: vec![0.0; unknowns] }
    }

    /// Adds `row`, which counts `weight` times, and draws the solution along it by `pull`.
    pub(crate) fn add(&mut self, row: &[f64], weight: f64, pull: f64) {
        for (sums, &value) in self.gram.iter_mut().zip(row).filter(|&(_, &value)| value != 0.0) {
            add_scaled(sums, weight * value, row);
        }
        add_scaled(&mut self.moment, pull, row);
    }

    /// The same for the row that has a 1 at `index` alone.
    pub(crate) fn add_unit(&mut self, index: usize, weight: f64, pull: f64) {
        self.gram[index][index] += weight;
        self.moment[index] += pull;
    }

    /// The solution, by Cholesky's method. Every unknown must have been given some weight.
    ///
    /// A crate of linear algebra would add a minute to every build of the tool, for these lines alone.
    pub(crate) fn solve(self) -> Vec<f64> {
        let Self { gram: mut lower, moment: mut solution } = self;
        for index in 0..solution.len() {
            let (above, below) = lower.split_at_mut(index);
            let row = &mut below[0];
            for (col, earlier) in above.iter().enumerate() {
                row[col] = (row[col] - dot(&row[..col], earlier)) / earlier[col];
            }
            row[index] = (row[index] - dot(&row[..index], row)).sqrt();
            solution[index] = (solution[index] - dot(&row[..index], &solution)) / row[index];
        }
        for (index, row) in lower.iter().enumerate().rev() {
            let known = solution[index] / row[index];
            solution[index] = known;
            add_scaled(&mut solution[..index], -known, row);
        }
        solution
    }
}

pub(crate) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add_scaled(sums: &mut [f64], factor: f64, row: &[f64]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += factor * value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_the_weights_of_an_exact_problem() {
        let truth = [2.0, -3.0, 0.5];
        let mut equations = Equations::new(3);
        for row in [[1.0, 0.0, 2.0], [1.0, 1.0, 0.0], [0.0, 4.0, 1.0], [3.0, 1.0, 1.0]] {
            equations.add(&row, 2.0, 2.0 * dot(&row, &truth));
        }
        assert!(equations.solve().iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 1e-9));
    }
}
