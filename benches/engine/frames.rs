//! Frames at 1280x720, timed until they are drawn.

use tilestone::liquid::FULL;
use tilestone::{
    App, BlockSet, CellRange, Color, Config, Context, Frame, GameMap, Handle, Headless, Image,
    Layer, Result, Sprite, Texture2D, vec2,
};

use crate::game::Game;
use crate::game::sim::Creature;
use crate::{median, milliseconds, sandbox};

type Timed = Box<dyn FnMut() -> Result<f64>>;

/// Times a tick and a frame of a game, with `keys` held.
fn time_frame<A: App>(game: &mut Headless<A>, keys: &str) -> Result<f64> {
    let (time, outcome) = milliseconds(|| {
        game.play(keys)?;
        game.draw(|frame| frame.finish())
    });
    outcome?;
    Ok(time)
}

fn timed<A: App + 'static>(mut game: Headless<A>, keys: &'static str) -> Timed {
    Box::new(move || time_frame(&mut game, keys))
}

/// The median frame of each. They take turns, so that a busy moment slows all alike.
fn compare<const N: usize>(mut scenes: [Timed; N]) -> Result<[f64; N]> {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..10 {
        for (scene, samples) in scenes.iter_mut().zip(&mut samples) {
            for _ in 0..20 {
                samples.push(scene()?);
            }
        }
    }
    Ok(samples.map(median))
}

struct Scroller {
    map: GameMap,
}

impl Scroller {
    fn new(context: &mut Context, cells: CellRange, zoom: f64) -> Result<Self> {
        let mut map = GameMap::new(vec2(16.0, 16.0));
        let blocks = context.resources.load::<BlockSet>("assets/blocks")?;
        context.resources[blocks].add_to(&mut map)?;
        let kinds = ["stone", "soil", "sand"].map(|name| map.find_block(name).unwrap_or_default());
        map.add_layer(Layer::new("tiles"));
        map.set_bounds(Some(cells));
        map.layer_mut(0)
            .fill(cells, |cell| kinds[(cell.x / 5 + cell.y / 3) as usize % 3]);
        context.camera.set_zoom(zoom);
        Ok(Self { map })
    }
}

impl App for Scroller {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        let sway = (context.ticks() % 80) as f64 * 3.0 - 120.0;
        let offset = vec2(sway / context.camera.zoom(), 0.0);
        let center = self.map.world_rect().center();
        context.camera.look_at(center + offset);
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame<'_>) {
        frame.draw_map(&self.map);
    }
}

pub fn tiles() -> Result<()> {
    let scroller = |width: i32, height: i32, zoom: f64| -> Result<Timed> {
        let cells = CellRange::new(0, 0, width, height);
        let game = Headless::new(Config::new("bench"), |context| {
            Scroller::new(context, cells, zoom)
        })?;
        Ok(timed(game, "1"))
    };
    let [small, large, far] = compare([
        scroller(100, 100, 1.0)?,
        scroller(8400, 2400, 1.0)?,
        scroller(8400, 2400, 1.0 / 16.0)?,
    ])?;
    println!(
        "16 px tiles: {small:.2} ms on 100x100, {large:.2} ms on 8400x2400: {:.2} times (at most 1.1)",
        large / small
    );
    println!(
        "1 px tiles: {far:.2} ms: {:.2} times 16 px tiles (at most 1.5)",
        far / large
    );
    Ok(())
}

struct Quad {
    texture: Handle<Texture2D>,
    tint: Color,
}

impl App for Quad {
    fn update(&mut self, _: &mut Context) -> Result<()> {
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame<'_>) {
        frame.draw_sprite(Sprite::new(self.texture, vec2(0.0, 0.0)).tint(self.tint));
    }
}

/// Opens the map of a large world, and zooms all the way in.
pub fn world_map() -> Result<()> {
    let mut game = sandbox([8400, 2400])?;
    game.draw(|frame| frame.finish())?;
    let opening = time_frame(&mut game, "1 M @640,220")?;
    let mut zooming = Vec::new();
    for tick in 0..150 {
        let keys = if tick % 10 == 0 { "1 WheelDown" } else { "1" };
        zooming.push(time_frame(&mut game, keys)?);
    }
    let worst = zooming.iter().copied().fold(0.0, f64::max);
    println!(
        "the map of 8400x2400: {opening:.0} ms to open; zooming out, {:.1} ms a frame and {worst:.0} ms at worst",
        median(zooming)
    );
    Ok(())
}

pub fn game() -> Result<()> {
    let quad = |tint: Color| -> Result<Timed> {
        let picture = Texture2D::new(Image::from_fn(1280, 720, |x, y| {
            Color::rgb(x as u8, y as u8, 0)
        }));
        let game = Headless::new(Config::new("bench"), |context| {
            let texture = context.resources.insert("quad", picture);
            Ok(Quad { texture, tint })
        })?;
        Ok(timed(game, "1"))
    };
    let game = |clock: u64, depth: f64| -> Result<Timed> {
        let mut game = sandbox([4200, 1200])?;
        if let Some(session) = game.app_mut().session_mut() {
            session.world.state.clock = clock;
            session.world.state.player.body.obj.position.y += depth;
        }
        Ok(timed(game, "1 D"))
    };
    // Mesa copies a plain opaque quad straight to the screen. A tinted, blended one runs its
    // shader.
    let [copied, shaded, day, night, cave] = compare([
        quad(Color::WHITE)?,
        quad(Color::WHITE.faded(0.9))?,
        game(0, 0.0)?,
        game(20_000, 0.0)?,
        game(0, 1500.0)?,
    ])?;
    println!(
        "a full-screen textured quad: {copied:.2} ms plain, {shaded:.2} ms tinted and blended"
    );
    for (name, time) in [("by day", day), ("by night", night), ("in a cave", cave)] {
        println!(
            "a game frame {name}: {time:.2} ms: {:.1} plain quads, {:.1} tinted ones (at most 4)",
            time / copied,
            time / shaded
        );
    }
    Ok(())
}

/// A boss, 50 creatures that walk or fly, and 1,500 cells of water that fall on the start.
fn busy_game() -> Result<Headless<Game>> {
    let mut game = sandbox([4200, 1200])?;
    if let Some(session) = game.app_mut().session_mut() {
        let world = &mut session.world;
        world.state.player.extra_health = 1_000_000;
        world.state.player.health = world.state.player.full_health();
        let crowd = ["shambler", "bat", "frost_wolf", "imp", "bone_archer"].repeat(10);
        for (index, name) in (0..).zip(crowd.into_iter().chain(["spore_mother"])) {
            let feet = world.player_center() + vec2(f64::from(index - 25) * 10.0, -100.0);
            let species = world.rules.species(name);
            let creature = species.map(|species| Creature::new(name, species, feet));
            world.state.creatures.extend(creature);
        }
        let start = world.map.cell_at(world.player_center());
        let water = world.map.find_block("water").unwrap_or_default();
        for cell in CellRange::new(start.x - 15, start.y - 62, 30, 50).cells() {
            world.map.set_liquid(cell, water, FULL);
        }
    }
    Ok(game)
}

pub fn busy() -> Result<()> {
    let quiet_game = sandbox([4200, 1200])?;
    let [quiet, busy] = compare([timed(quiet_game, "1"), timed(busy_game()?, "1")])?;
    let ratio = busy / quiet;
    println!(
        "a quiet frame: {quiet:.2} ms; a busy one: {busy:.2} ms, {ratio:.2} times (at most 2)"
    );
    Ok(())
}
