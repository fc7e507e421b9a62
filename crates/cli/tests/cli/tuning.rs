use generals_strategy::Params;

use crate::Shell;

fn some_parameter() -> &'static str {
    Params::table().entries().next().unwrap().0.name
}

#[test]
fn tuning_writes_a_file_that_a_player_loads() {
    let (shell, name) = (Shell::new(), some_parameter());
    let command =
        format!("tune --only {name} --against expander --steps 1 --step-maps 1 --max-turns 9 --out best.toml");
    assert!(shell.succeed(&command).contains(name));
    assert!(shell.read("best.toml").contains(&format!("\n{name} = ")));
    shell.succeed("play human:params=best.toml --max-turns 9");
    assert!(shell.run(&command).stderr.contains("Resuming after 1 step."));
    shell.fail(&format!("{command} --seed 1"), 1, "seed is 0 there and 1 here");
}

#[test]
fn a_wrong_parameter_is_named_with_the_nearest_right_one() {
    let (shell, name) = (Shell::new(), some_parameter());
    let nearest = format!("the nearest is {name:?}");
    shell.fail(&format!("tune --only {name}x --out best.toml"), 2, &nearest);
    shell.fail(&format!("play human:{name}x=1"), 2, &nearest);
    shell.fail(&format!("play human:{name}=-1e12"), 2, &format!("{name} = -1000000000000 is outside its range"));
    shell.write("typo.toml", &format!("\n{name}x = 1\n"));
    shell.fail(
        "play human:params=typo.toml",
        1,
        &format!("typo.toml: line 2: unknown parameter \"{name}x\"; {nearest}"),
    );
    shell.fail("tune hunter --out best.toml", 2, "hunter has no parameters");
}
