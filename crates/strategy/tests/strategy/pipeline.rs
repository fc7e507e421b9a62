//! Selection, budgets, explanations and the builder.

use generals_eval::Regime;
use generals_game::{Action, Agent, Effort, Game, Observation, Release, Rules, Turn, Variant};
use generals_map::{Board, Budget, Direction, Move, Seat, Tile, TileSet};
use generals_strategy::{Builder, Goal, Human, Judge, Params, Plan, Planner, Priority, Proposals, Situation};
use generals_testkit::position;

use crate::{explained, fast, fixed_judge, play};

const LEFT: Move = Move::new(Tile::new(0, 2), Direction::Left);
const RIGHT: Move = Move::new(Tile::new(0, 2), Direction::Right);

/// Does the same to the proposals on every turn.
struct Scripted(&'static str, fn(&mut Proposals));

impl Planner for Scripted {
    fn name(&self) -> &'static str {
        self.0
    }

    fn propose(&mut self, _: &Situation<'_>, proposals: &mut Proposals, _: &mut Budget) {
        self.1(proposals);
    }
}

/// The plan chosen when `script` replaces the planner that runs first.
fn choice_with(script: fn(&mut Proposals)) -> (Action, String) {
    let board = position("turn: 98 \n . . a3 . . M aG9 M bG9");
    let (action, explanation) =
        explained(&mut fast().judge(fixed_judge()).with(Scripted("kill", script)).build(), &Observation::new(board));
    (action, explanation.plan)
}

#[test]
fn a_plan_is_followed_only_if_it_is_worth_more_than_the_captures_it_displaces() {
    assert_eq!(choice_with(|proposals| proposals.add(Plan::new("mine", [LEFT], 9.0))), (LEFT.into(), "mine".into()));
    assert_eq!(choice_with(|proposals| proposals.add(Plan::new("mine", [LEFT], 0.1))).1, "expand");
}

#[test]
fn the_network_leaves_a_planner_that_it_has_never_met_to_the_table() {
    let plan_with = |script| {
        let observation = Observation::new(position("turn: 98 \n . . a3 . . M aG9 M bG9"));
        explained(&mut fast().with(Scripted("new", script)).build(), &observation).1.plan
    };
    assert_eq!(plan_with(|proposals| proposals.add(Plan::new("mine", [LEFT], 3.0))), "mine");
    assert_eq!(plan_with(|proposals| proposals.add(Plan::new("mine", [LEFT], -3.0))), "expand");
}

#[test]
fn a_kill_comes_before_a_defence_and_a_defence_before_any_gain() {
    let (_, plan) = choice_with(|proposals| {
        proposals.add(Plan::new("gain", [LEFT], 900.0));
        proposals.add(Plan::new("defence", [RIGHT], 0.0).with_priority(Priority::Defence));
    });
    assert_eq!(plan, "defence");
    let (_, plan) = choice_with(|proposals| {
        proposals.add(Plan::new("defence", [RIGHT], 9.0).with_priority(Priority::Defence));
        proposals.add(Plan::new("win", [LEFT], 0.0).with_priority(Priority::Kill));
    });
    assert_eq!(plan, "win");
}

#[test]
fn a_defence_that_can_wait_does() {
    let (_, plan) = choice_with(|proposals| {
        proposals.add(Plan::new("defence", [RIGHT], 0.0).with_priority(Priority::Defence).starting_by(99));
    });
    assert_eq!(plan, "expand");
}

/// The moves of a seat whose first planner always wants its stack on the other of two tiles, as a mirrored one does.
fn moves_when_mirrored(priority: Priority) -> Vec<Action> {
    struct Mirrored(Priority);
    impl Planner for Mirrored {
        fn name(&self) -> &'static str {
            "kill"
        }

        fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _: &mut Budget) {
            let back = Move::new(RIGHT.to(), Direction::Left);
            let mv = if situation.board().army(RIGHT.from) > 2 { RIGHT } else { back };
            proposals.add(Plan::new("dance", [mv], 90.0).with_priority(self.0));
        }
    }
    let board = position("turn: 60 \n M M a30 a1 M aG9 . . . . . . . . M bG9");
    let (mut game, mut human) = (Game::new(Rules::default(), board), fast().with(Mirrored(priority)).build());
    let step = |_| {
        let (action, _) = explained(&mut human, &Observation::new(game.board().clone()));
        game.step(&[action, Action::Pass]);
        action
    };
    (0..12).map(step).collect()
}

#[test]
fn gives_up_a_plan_that_only_turns_its_stack_back_and_forth_unless_it_is_a_defence() {
    let dances = |action: &&Action| action.as_move().is_some_and(|mv| [RIGHT.from, RIGHT.to()].contains(&mv.from));
    assert!(moves_when_mirrored(Priority::Ordinary).iter().filter(dances).count() <= 5);
    assert_eq!(moves_when_mirrored(Priority::Defence).iter().filter(dances).count(), 12);
}

#[test]
fn held_army_stays() {
    let (action, _) = choice_with(|proposals| {
        proposals.hold(&TileSet::from_iter([LEFT.from]));
        proposals.add(Plan::new("mine", [LEFT], 9.0));
    });
    assert_eq!(action, Action::Pass);
}

#[test]
fn plans_that_are_empty_impossible_or_without_a_value_are_passed_over() {
    let (_, plan) = choice_with(|proposals| {
        proposals.add(Plan::new("no number", [LEFT], f32::NAN));
        proposals.add(Plan::new("empty", Vec::<Move>::new(), 9.0).with_priority(Priority::Kill));
        proposals.add(Plan::new("off the board", [Move::new(Tile::new(9, 9), Direction::Up)], 9.0));
    });
    assert_eq!(plan, "expand");
}

#[test]
fn the_guard_replaces_a_move_that_gives_up_the_general() {
    let wander = Scripted("defend", |proposals| {
        proposals.add(Plan::new("wander", [LEFT], 0.0).with_priority(Priority::Defence));
    });
    let observation = Observation::new(position("turn: 60 \n . C19 aG20 b15 M bG1"));
    let (action, explanation) = explained(&mut fast().with(wander).build(), &observation);
    assert_ne!(action, LEFT.into());
    assert_eq!(explanation.plan, "guard");
}

#[test]
fn the_judge_chooses_among_an_authors_planners_alone() {
    let both_ways = Scripted("mine", |proposals| {
        proposals.add(Plan::new("less", [LEFT], 0.1));
        proposals.add(Plan::new("more", [RIGHT], 0.9));
    });
    let observation = Observation::new(position("turn: 98 \n . . a3 . . M aG9 M bG9"));
    let (_, explanation) = explained(&mut fast().without_ordinary_planners().with(both_ways).build(), &observation);
    assert_eq!((explanation.plan.as_str(), explanation.rivals.len()), ("more", 1));
}

#[test]
fn a_mistyped_planner_is_refused_with_the_valid_names() {
    let error = fast().without("expnad").unwrap_err().to_string();
    assert!(error.contains("\"expnad\"") && error.contains("expand"), "{error}");
}

#[test]
fn every_default_is_within_its_range_and_survives_a_file() {
    let table = Params::table().with_toml(&Params::table().to_toml()).unwrap();
    assert_eq!(Params::from(&table), Params::default());
}

#[test]
fn opens_every_parameter_of_the_first_release() {
    let saved = include_str!("../fixtures/params-v1.toml");
    let table = Params::table().with_toml(saved).unwrap();
    let (opened, warning) = (table.to_toml(), table.warning().unwrap());
    let retired: Vec<&str> = warning.split([' ', ',']).collect();
    for setting in saved.lines().filter(|line| line.contains(" = ") && !line.starts_with('#')) {
        let name = setting.split(' ').next().unwrap();
        assert!(opened.lines().any(|line| line == setting) != retired.contains(&name), "{setting}");
    }
}

#[test]
fn the_shipped_judge_gives_every_weight_as_it_is_written() {
    assert_eq!(Judge::default().weights().to_toml(), include_str!("../../judge.toml"));
}

#[test]
fn the_second_releases_judge_opens_whole_as_a_table() {
    let saved = include_str!("../fixtures/judge-v1.toml");
    let weights = fixed_judge().weights().clone();
    let rows = saved.lines().filter_map(|line| line.split_once("= [")?.1.strip_suffix(']'));
    let numbers: Vec<f32> = rows.flat_map(|row| row.split(',')).map(|it| it.trim().parse().unwrap()).collect();
    assert_eq!(Regime::ALL.iter().flat_map(|&regime| weights.section(regime)).copied().collect::<Vec<_>>(), numbers);
    assert!(weights.network(Regime::Duel, Judge::CHOICE).is_none());
}

#[test]
fn the_table_of_a_duel_is_short() {
    assert!(Judge::default().weights().section(Regime::Duel).iter().filter(|&&weight| weight != 0.0).count() <= 200);
}

fn board_after_a_hundred_turns(bot: Builder) -> Board {
    let mut game = Game::new(Rules::default(), Variant::Competition.generate(Release::V0_7, 6));
    play(&mut game, &mut [&mut bot.build()], 100);
    game.board().clone()
}

#[test]
fn without_the_network_it_plays_as_its_tables_do_and_a_new_feature_changes_nothing() {
    let tables = Judge::default().with_weights(Judge::default().weights().clone().without_networks()).unwrap();
    let extended = Judge::default().with_feature("moves", |plan, _| plan.turns() as f32);
    let bots = [fast(), fast().judge(extended), fast().without("network").unwrap(), fast().judge(tables)];
    let [whole, extended, off, tables] = bots.map(board_after_a_hundred_turns);
    assert!(whole == extended && off == tables && whole != off);
}

#[test]
fn a_copy_plays_on_as_the_bot_does_and_an_overseer_changes_its_course() {
    let mut game = Game::new(Rules::default(), Variant::Competition.generate(Release::V0_7, 6));
    let mut human = fast().build();
    play(&mut game, &mut [&mut human], 70);
    let (mut copy, mut overseen) = (human.try_clone().unwrap(), human.try_clone().unwrap());
    overseen.oversee(|_, _| usize::MAX);
    let [own, copied, worst] = [&mut human, &mut copy, &mut overseen].map(|bot| {
        let mut game = game.clone();
        (0..29).for_each(|_| game.play_turn(&mut [&mut *bot]));
        game
    });
    assert_eq!(own.board(), copied.board());
    assert_ne!(own.board(), worst.board());
}

fn mid_game(variant: Variant) -> (Human, Observation) {
    let mut game = Game::new(variant.rules(Release::V0_7), variant.generate(Release::V0_7, 5));
    play(&mut game, &mut [&mut fast().build()], 60);
    let mut human = Human::builder().effort(Effort::LEAGUE).build();
    human.start(&game.info(Seat::A));
    (human, game.observe(Seat::A))
}

#[test]
fn drops_to_its_smallest_budget_while_behind_and_still_moves() {
    let work_when = |behind: bool| {
        let (mut human, observation) = mid_game(Variant::Competition);
        human.observe(&observation);
        let mut turn = Turn::new(&observation).behind(behind);
        assert_ne!(human.act(&mut turn), Action::Pass);
        turn.budget().spent()
    };
    assert!(work_when(true) < Effort::FAST.units() / 2);
    assert!(work_when(false) > Effort::FAST.units());
}

#[test]
fn explains_its_plan_its_time_and_where_each_general_is() {
    let (mut human, observation) = mid_game(Variant::ffa(4).unwrap());
    let (action, explanation) = explained(&mut human, &observation);
    let mv = action.as_move().unwrap();
    assert_eq!(explanation.arrows[0].steps[0], (mv.from, mv.to()));
    assert!(explanation.phases.iter().any(|phase| phase.name == "judge"));
    assert!(explanation.rivals.iter().all(|rival| 0.0 < rival.value && rival.value <= explanation.value));
    assert!(explanation.value < 1.0 && explanation.notes.iter().any(|note| note.contains("%). What counted most: ")));
    assert_eq!(explanation.generals.iter().map(|guess| guess.seat.index()).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(explanation.generals.iter().all(|guess| guess.probability > 0.0));
}

#[test]
fn reviews_a_long_plan_sooner_at_league_effort() {
    let decisions = |effort| {
        let board = position("turn: 50 \n aG40 a1 a1 a1 a1 a1 a1 a1 a1 a1 a1 a1 M bG40");
        let mut human = Human::builder().effort(effort).without_ordinary_planners().with(LongWalk).build();
        let (sender, turns) = std::sync::mpsc::channel();
        human.oversee(move |decision, _| {
            sender.send(decision.turn()).unwrap();
            decision.chosen()
        });
        play(&mut Game::new(Rules::default(), board), &mut [&mut human], 10);
        turns.try_iter().collect::<Vec<_>>()
    };
    assert_eq!(decisions(Effort::FAST), [50, 58]);
    assert_eq!(decisions(Effort::LEAGUE), [50, 53, 56, 59]);
}

/// Proposes once to walk right from the corner.
struct LongWalk;

impl Planner for LongWalk {
    fn name(&self) -> &'static str {
        "walk"
    }

    fn propose(&mut self, situation: &Situation<'_>, proposals: &mut Proposals, _: &mut Budget) {
        let moves = (0..11).map(|col| Move::new(Tile::new(0, col), Direction::Right));
        proposals.extend(
            (situation.board().turn() == 50).then(|| Plan::new(self.name(), moves, 9.0).with_goal(Goal::Expand)),
        );
    }
}
