use generals_game::Score;

use super::*;

#[test]
fn a_seat_sees_its_land_and_the_eight_tiles_around() {
    let game = game(
        "
        aG1  M   M    .
        C40  b3  C45  7
        .    b2  bC9  bG4
        ",
    );
    assert_view(
        &game,
        A,
        "
        aG1  M   ^  ?
        C40  b3  ^  ?
        ?    ?   ^  ?
        ",
    );
}

#[test]
fn sight_is_lost_with_the_tile() {
    let start = game("aG1 . . a1 b9 bG1");
    assert_view(&start, A, "aG1 . . a1 b9 ?");
    assert_view(&after(start, &[PASS, left(4)]), A, "aG1 . ? ? ? ?");
}

#[test]
fn allies_share_their_sight() {
    assert_view(&game("teams: x y x \n aG1 . . . bG1 cG1"), A, "aG1 . ? ? bG1 cG1");
}

#[test]
fn the_scoreboard_counts_what_fog_hides() {
    let observation = game("aG1 . . b5 bG7").observe(A);
    assert_eq!(observation.my_score(), Score::new(1, 1));
    assert_eq!(observation.opponents().collect::<Vec<_>>(), [(B, &Score::new(12, 2))]);
}

const ABOUT_TO_FALL: &str = "aG9 bG1 . . cG1";

#[test]
fn a_fallen_general_shows_as_an_obstacle() {
    let start = game(ABOUT_TO_FALL);
    assert_view(&start, C, "? ? ? . cG1");
    assert_view(&after(start, &[right(0)]), C, "? ^ ? . cG1");
}

#[test]
fn a_seat_that_is_out_sees_everything_now_and_saw_nothing_in_0_3() {
    assert_view(&after(game_of(Release::V0_7, ABOUT_TO_FALL), &[right(0)]), B, "aG1 aC7 . . cG1");
    assert_view(&after(game_of(Release::V0_3, ABOUT_TO_FALL), &[right(0)]), B, "? ^ ? ? ?");
}

#[test]
fn captures_are_announced_now_and_were_not_in_0_3() {
    let announced = |release| after(game_of(release, ABOUT_TO_FALL), &[right(0)]).observe(C).captures.len();
    assert_eq!([Release::V0_3, Release::V0_7].map(announced), [0, 1]);
}
