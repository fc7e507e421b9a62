use generals_fog::Tracker;
use generals_game::{Effort, Game};
use generals_map::{Budget, Seat};

use crate::settings::Settings;
use crate::{Params, Plan, Planner, Proposals, Situation};
use generals_planning::Briefing;
use generals_planning::Course;

/// The plans that `planner` alone proposes for `seat`, which has just sat down at `game` and sees it through fog.
///
/// This is the way to test a planner on a text position.
///
/// ```
/// # use generals_game::{Game, Rules};
/// # use generals_map::{Budget, Seat};
/// # use generals_strategy::{Plan, Planner, Proposals, Situation, rehearse};
/// struct March;
///
/// impl Planner for March {
///     fn name(&self) -> &'static str {
///         "march"
///     }
///
///     fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _: &mut Budget) {
///         proposals.extend(situation.route().map(|route| Plan::new(self.name(), route.moves(), 1.0)));
///     }
/// }
///
/// let game = Game::new(Rules::default(), "aG9 a1 bG2".parse()?);
/// assert_eq!(rehearse(&mut March, &game, Seat::A)[0].turns(), 2);
/// # Ok::<(), generals_map::PositionError>(())
/// ```
pub fn rehearse(planner: &mut dyn Planner, game: &Game, seat: Seat) -> Vec<Plan> {
    let mut proposals = Proposals::default();
    if !game.board().teams().contains(seat) {
        return Vec::new();
    }
    let (info, observation) = (game.info(seat), game.observe(seat));
    let settings = Settings::new(&Params::table(), Effort::LEAGUE, true);
    let (mut tracker, course, team) = (Tracker::new(&info), Course::default(), Briefing::default());
    tracker.observe(&observation);
    planner.start(&info, 0);
    let params = settings.params(settings.regime(game.rules(), &observation));
    if let Some(situation) = Situation::assess(&observation, tracker.belief(), game.rules(), params, &course, &team) {
        let units = Effort::LEAGUE.units() as f32 * planner.share(params);
        planner.propose(&situation, &mut proposals, &mut Budget::new(units as u64));
    }
    proposals.plans().to_vec()
}
