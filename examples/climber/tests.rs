use tilestone::Headless;

use super::*;

#[test]
fn the_summit_can_be_reached() -> Result<()> {
    let mut game = Headless::new(config(), Climb::new)?;
    game.play(include_str!("summit.input"))?;
    assert!(game.app().has_won);
    assert_eq!(game.app().falls, 0);
    game.advance(1)?;
    game.click("Quit")?;
    assert!(game.has_quit());
    Ok(())
}

#[test]
fn spikes_send_the_climber_back_to_the_checkpoint() -> Result<()> {
    let mut game = Headless::new(config(), Climb::new)?;
    let start = game.app().hero.obj.position;
    game.play("40 D; 60")?;
    assert_eq!(game.app().falls, 1);
    assert_eq!(game.app().hero.obj.position, start);
    Ok(())
}
