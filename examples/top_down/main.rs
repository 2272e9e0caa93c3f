//! A character seen from above, who faces four ways. Space swings at pots, and F throws a pebble,
//! which crosses water. The stairs lead to ice.

use tilestone::ui::Panel;
use tilestone::{
    Animation, App, BlockId, Burst, Button, ClipPlayer, CollisionFilter, Color, Config, Content,
    Context, Cover, DVec2, Facings, Frame, GameMap, GameObj, Handle, Layer, MoveObj, Particles,
    Rect, Result, Scaling, Transition, include_folder, run, vec2,
};

/// Each room's file, and the block that lies under its pots.
const ROOMS: [(&str, &str); 2] = [
    ("assets/garden.map", "lawn"),
    ("assets/cave.map", "cave_floor"),
];
const HERO_SIZE: DVec2 = vec2(10.0, 8.0);
const WALK_SPEED: f64 = 80.0;
const SWORD_REACH: f64 = 10.0;
/// In pixels a tick.
const PEBBLE_SPEED: f64 = 4.0;
const CLAY: Color = Color::rgb(224, 125, 53);

struct Game {
    rooms: Vec<GameMap>,
    room: usize,
    hero: MoveObj,
    clips: ClipPlayer,
    animation: Handle<Animation>,
    /// With the way that it flies.
    pebble: Option<(GameObj, DVec2)>,
    shards: Particles,
    /// It holds the room to go to.
    fade: Transition<usize>,
}

impl Game {
    fn new(context: &mut Context) -> Result<Self> {
        let bindings = &mut context.resources[context.bindings];
        bindings.set("attack", [Button::Space, Button::PadA]);
        bindings.set("throw", [Button::F, Button::PadX]);
        let mut rooms = Vec::new();
        for (file, floor) in ROOMS {
            let level = context.resources.load::<GameMap>(file)?;
            rooms.push(with_floor(context.resources[level].clone(), floor));
        }
        context
            .camera
            .set_scaling(Scaling::Fit(rooms[0].world_rect().size));
        context.camera.look_at(rooms[0].world_rect().center());
        Ok(Self {
            hero: hero_in(&rooms[0]),
            rooms,
            room: 0,
            clips: ClipPlayer::new(),
            animation: context.resources.load("assets/wanderer.toml")?,
            pebble: None,
            shards: Particles::new(),
            fade: Transition::new(Cover::Fade, 0.6),
        })
    }

    fn act(&mut self, context: &Context) {
        let actions = &context.actions;
        let facing = self.hero.facing().vector();
        if actions.is_pressed("attack") {
            self.clips.play_once("attack");
        } else if actions.is_pressed("throw") {
            let rect = Rect::from_center(self.hero.obj.rect().center(), vec2(3.0, 3.0));
            self.pebble = Some((GameObj::new(rect), facing));
        }
        self.hero.move_along(actions.analog_heading());
    }

    fn move_pebble(&mut self) {
        let Some((mut pebble, way)) = self.pebble.take() else {
            return;
        };
        let over_water = CollisionFilter::passing(["water"]);
        let placed = self.rooms[self.room]
            .filtered(&over_water)
            .place(pebble.rect(), way * PEBBLE_SPEED);
        pebble.move_to(placed.position);
        if placed.steps().is_empty() {
            self.pebble = Some((pebble, way));
        } else {
            self.break_pots(pebble.rect().shifted(way));
        }
    }

    fn break_pots(&mut self, area: Rect) {
        let map = &mut self.rooms[self.room];
        for (layer, cell) in map.find_tiles("pot", area) {
            map.layer_mut(layer).set(cell, BlockId::EMPTY);
            self.shards.emit(map.cell_rect(cell), Burst::new(14, CLAY));
        }
    }
}

/// A text map has one layer, so this adds one for what lies under it.
fn with_floor(mut map: GameMap, floor: &str) -> GameMap {
    let block = map.find_block(floor).unwrap_or_default();
    let mut layer = Layer::new("floor");
    layer.fill(map.bounds().unwrap_or_default(), |_| block);
    map.add_layer(layer);
    map.layers_mut().swap(0, 1);
    map
}

fn hero_in(room: &GameMap) -> MoveObj {
    let spawn = room.find_objects("spawn").next();
    let area = spawn.map_or(room.world_rect(), |(_, area)| area);
    let mut hero = MoveObj::top_down(Rect::from_center(area.center(), HERO_SIZE), WALK_SPEED);
    hero.set_facings(Facings::Four);
    hero
}

impl App for Game {
    fn update(&mut self, context: &mut Context) -> Result<()> {
        if let Some(room) = self.fade.update() {
            self.room = room;
            self.hero = hero_in(&self.rooms[room]);
        }
        if !self.fade.is_running() && !self.clips.is_playing_once() {
            self.act(context);
        }
        let map = &self.rooms[self.room];
        self.hero.update(map);
        if self
            .hero
            .underfoot(map)
            .is_some_and(|tile| tile.block.is("stairs"))
        {
            self.fade.start((self.room + 1) % ROOMS.len());
        }

        self.clips.follow(&self.hero);
        if self
            .clips
            .update(&context.resources[self.animation])
            .contains(&"hit")
        {
            let reach = self.hero.facing().vector() * SWORD_REACH;
            self.break_pots(self.hero.obj.rect().shifted(reach));
        }
        self.move_pebble();
        self.shards.update();
        Panel::plate(vec2(0.5, 0.0)).show(context, |ui| ui.label("Space: swing    F: throw"));
        Ok(())
    }

    fn render(&mut self, frame: &mut Frame) {
        frame.draw_map(&self.rooms[self.room]);
        let animation = &frame.resources()[self.animation];
        if let Some(sprite) = self.clips.sprite(animation, &self.hero.obj, frame.alpha()) {
            frame.draw_sprite(sprite);
        }
        if let Some((pebble, _)) = &self.pebble {
            frame.draw_obj(pebble);
        }
        frame.draw_particles(&self.shards);
        frame.draw_transition(&self.fade);
    }
}

fn main() -> Result<()> {
    let assets = include_folder!("$CARGO_MANIFEST_DIR/examples/top_down/assets");
    let content = Content::new()
        .embed("assets", assets)
        .folder("examples/top_down/");
    run(Config::new("top_down").content(content), Game::new)
}
