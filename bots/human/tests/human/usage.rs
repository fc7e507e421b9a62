use std::fs;

use generals_io::USER_ID_VARIABLE;
use generals_io::server::{Server, Settings};
use generals_softmax::URL_VARIABLE;
use generals_strategy::Params;

use crate::{bare_human, human};

const URL: &str = "http://localhost/player?slot=0&token=hunter2";

#[track_caller]
fn assert_refuses(args: &[&str], code: i32, words: &str) {
    let output = human().args(args).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{message}");
    assert!(message.contains(words) && !message.contains("hunter2") && output.stdout.is_empty(), "{message}");
}

#[test]
fn wrong_usage_exits_with_2_and_never_shows_the_token() {
    assert_refuses(&[], 2, "COWORLD_PLAYER_WS_URL is not set");
    assert_refuses(&["--url", URL], 2, "does not begin with ws://");
    assert_refuses(&[URL], 2, "unexpected argument");
    assert_refuses(&["--stdio", "--league", URL], 2, "possible values: 0.3, 0.7");
    assert_refuses(&["--stdio", "--url", URL], 2, "cannot be used with");
    assert_refuses(&["--league", "0.3", "--url", URL], 2, "cannot be used with");
    assert_refuses(&["--ruleset", "build_castles"], 2, "--stdio");
}

#[test]
fn a_mistyped_flag_or_value_gets_a_suggestion() {
    assert_refuses(&["--stido"], 2, "a similar argument exists: '--stdio'");
    assert_refuses(&["--stdio", "--ruleset", "clasic"], 2, "a similar value exists: 'classic'");
    assert_refuses(&["--log", "dbug"], 2, "a similar value exists: 'debug'");
    assert_refuses(&["--queue", "fffa"], 2, "a similar value exists: 'ffa'");
    let output = bare_human().args(["--effort", "fsat"]).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("fast, league or a whole number"));
}

#[test]
fn a_bad_option_of_the_bot_is_named() {
    assert_refuses(&["--stdio", "--style", "bold"], 2, "unknown style");
    assert_refuses(&["--stdio", "--off", "nothing"], 2, "unknown planner");
    assert_refuses(&["--stdio", "--set", "scoutng=1"], 2, r#"the nearest is "scouting""#);
    assert_refuses(&["--stdio", "--options", "rush"], 2, "OPTION=VALUE");
    assert_refuses(&["--stdio", "--options", "fog=off"], 2, "only the arena");
    assert_refuses(&["--stdio", "--judge", "missing.toml"], 1, "cannot read missing.toml");
}

#[test]
fn wrong_usage_for_generalsio_is_refused_before_any_connection() {
    let server = Server::start(Settings::stepped()).unwrap();
    let url = server.url();
    let on_site = |args: &[&'static str]| [&["--generalsio", &url], args].concat();
    assert_refuses(&on_site(&[]), 2, "--lobby <ID>|--queue <QUEUE>");
    assert_refuses(&on_site(&["--queue", "1v1"]), 2, "GENERALS_IO_USER_ID is not set");
    assert_refuses(&on_site(&["--queue", "1v1", "--user-id-file", "hunter2"]), 1, "cannot read the user id's file");
    assert_refuses(&on_site(&["--queue", "1v1", "--stdio"]), 2, "cannot be used with");
    assert_refuses(&on_site(&["--queue", "ffa", "--team", "1"]), 2, "cannot be used with");
    assert_refuses(&on_site(&["--lobby", "x", "--team", "17"]), 2, "17 is not in 1..=16");
    assert_refuses(&["--generalsio", "hunter2", "--lobby", "x"], 2, "must look like ws://");
    assert_refuses(&["--lobby", "x"], 2, "--generalsio");
    let blank_id = human().args(on_site(&["--queue", "1v1"])).env(USER_ID_VARIABLE, "").output().unwrap();
    assert_eq!((blank_id.status.code(), server.connections()), (Some(2), 0));
}

#[test]
fn help_names_the_variable_and_not_its_value() {
    let output = human().arg("--help").env(URL_VARIABLE, URL).output().unwrap();
    let help = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && help.contains(URL_VARIABLE) && !help.contains("hunter2"), "{help}");
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_an_old_trace_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [params, trace] = ["params.toml", "trace.jsonl"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&trace, "old").unwrap();
    fs::write(&params, "\nno_such_thing = 1").unwrap();
    assert_refuses(&["--stdio", "--params", &params, "--trace", &trace], 1, "params.toml: line 2: unknown parameter");
    assert_refuses(&["--stdio", "--params", URL], 1, "cannot read");
    assert_refuses(&["--stdio", "--trace", &format!("{params}/below")], 1, "cannot write");
    assert_eq!(fs::read_to_string(trace).unwrap(), "old");

    fs::write(&params, Params::table().to_toml()).unwrap();
    assert!(human().args(["--stdio", "--params", &params]).output().unwrap().status.success());
}

#[test]
fn a_trace_replaces_only_a_trace_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let [params, input] = ["params.toml", "input"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&params, "version = 1").unwrap();
    assert_refuses(&["--stdio", "--params", &params, "--trace", &params], 1, "it is also an input");
    assert_refuses(&["--stdio", "--trace", &params], 1, "it is not a trace");
    assert_eq!(fs::read_to_string(&params).unwrap(), "version = 1");

    fs::write(&input, "0 1 2\n0 1 1 1 1\n4 4\n1 2\n1 1\n").unwrap();
    for flags in [&["--force"][..], &[]] {
        let mut bot = human();
        bot.args(["--stdio", "--trace", &params]).args(flags).stdin(fs::File::open(&input).unwrap());
        assert!(bot.output().unwrap().status.success());
        let trace = fs::read_to_string(&params).unwrap();
        assert!(trace.contains("act_micros") && trace.lines().count() == 1, "{trace}");
    }
}
