//! `egui`, for tools and debug panels.

use egui::epaint::{ImageData, ImageDelta, Mesh, Primitive};
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, TextureId};
use rustc_hash::FxHashMap;

use super::intent::SHIFT;
use crate::app::Context;
use crate::base::{Color, DVec2, Handle, Image, Rect, TICK, Texture2D, vec2};
use crate::input::{Button, Input};
use crate::render::{Paint, PaintGroup, Vertex};
use crate::resource::ResourceManager;

/// Every GL that the engine runs on has textures this large.
const MAX_TEXTURE_SIDE: usize = 2048;
const MOUSE_BUTTONS: [(Button, PointerButton); 3] = [
    (Button::MouseLeft, PointerButton::Primary),
    (Button::MouseRight, PointerButton::Secondary),
    (Button::MouseMiddle, PointerButton::Middle),
];

/// Runs [`egui`] over a game. What it takes of the mouse and the keys, the game does not get.
///
/// ```
/// use tilestone::ui::Egui;
/// use tilestone::{Context, egui};
///
/// fn tune(tools: &mut Egui, context: &mut Context, gravity: &mut f64) {
///     tools.show(context, |ui| {
///         egui::Window::new("Tuning").show(ui, |ui| ui.add(egui::Slider::new(gravity, 0.0..=3000.0)));
///     });
/// }
/// ```
#[derive(Default)]
pub struct Egui {
    egui: egui::Context,
    textures: FxHashMap<TextureId, Handle<Texture2D>>,
    /// The last tick's frames may still draw these.
    freed: Vec<TextureId>,
}

impl Egui {
    /// One that has shown nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs `content`, and has what it shows drawn over the game. Call it once in each tick, from
    /// [`App::update`](crate::App::update).
    pub fn show(&mut self, context: &mut Context, content: impl FnMut(&mut egui::Ui)) {
        for id in self.freed.drain(..) {
            if let Some(texture) = self.textures.remove(&id) {
                context.resources.remove(texture);
            }
        }
        let mut output = self.egui.run_ui(read_input(context), content);
        for (id, changes) in output.textures_delta.set.drain() {
            for change in &changes {
                self.change_texture(id, change, &mut context.resources);
            }
        }
        self.freed.extend(output.textures_delta.free.drain());
        for command in output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                context.set_clipboard(text);
            }
        }
        for clipped in self.egui.tessellate(output.shapes, output.pixels_per_point) {
            if let Primitive::Mesh(mesh) = clipped.primitive {
                self.paint(&mesh, to_rect(clipped.clip_rect), context);
            }
        }
        self.claim_input(context);
    }

    fn change_texture(
        &mut self,
        id: TextureId,
        change: &ImageDelta,
        resources: &mut ResourceManager,
    ) {
        let ImageData::Color(patch) = &change.image;
        let [width, height] = patch.resolution().map(|side| side as u32);
        let mut image = Image::from_fn(width, height, |x, y| {
            to_color(patch[(x as usize, y as usize)])
        });
        let whole = self
            .textures
            .get(&id)
            .and_then(|&texture| resources.get(texture)?.image());
        if let Some((whole, [left, top])) = whole.zip(change.pos) {
            let patch = std::mem::replace(&mut image, whole.clone());
            for (index, color) in (0..).zip(patch.pixels()) {
                let [x, y] = [index % width, index / width].map(|along| along as i32);
                image.set(left as i32 + x, top as i32 + y, color);
            }
        }
        let texture = resources.insert(format!("egui {id:?}"), Texture2D::new(image));
        self.textures.insert(id, texture);
    }

    fn paint(&self, mesh: &Mesh, clip: Rect, context: &mut Context) {
        let Some(&texture) = self.textures.get(&mesh.texture_id) else {
            return;
        };
        let size = context
            .resources
            .get(texture)
            .map_or(DVec2::zeros(), Texture2D::size);
        let to_vertex = |&index: &u32| {
            let corner = mesh.vertices[index as usize];
            let source = to_vector(corner.uv).component_mul(&size);
            Vertex::new(to_vector(corner.pos))
                .source(source)
                .color(to_color(corner.color))
        };
        let vertices = mesh.indices.iter().map(to_vertex).collect();
        let group = PaintGroup {
            scale: 1.0,
            clip,
            paints: vec![Paint::Triangles(texture, vertices)],
        };
        let front = context.interface.front();
        context.interface.groups.insert(front, group);
    }

    fn claim_input(&self, context: &mut Context) {
        let window = Rect::from_size(context.window_size());
        let claims = &mut context.interface.claims;
        claims.has_keyboard |= self.egui.egui_wants_keyboard_input();
        if self.egui.is_pointer_over_egui() || self.egui.egui_wants_pointer_input() {
            claims.areas.push(window);
        }
        // A finger comes down with no move before it, so the windows' places must be known ahead.
        self.egui.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            let floating = layers.filter(|layer| layer.order != egui::Order::Background);
            let areas = floating.filter_map(|layer| memory.area_rect(layer.id));
            claims.areas.extend(areas.map(to_rect));
        });
    }
}

fn read_input(context: &Context) -> RawInput {
    let size = context.window_size();
    let mut raw = RawInput {
        screen_rect: Some(egui::Rect::from_min_max(Pos2::ZERO, to_position(size))),
        max_texture_side: Some(MAX_TEXTURE_SIDE),
        time: Some(context.ticks() as f64 * TICK),
        ..RawInput::default()
    };
    let viewport = raw.viewports.entry(raw.viewport_id).or_default();
    viewport.native_pixels_per_point = Some(context.pixel_ratio() as f32);

    let modifiers = modifiers_of(&context.input);
    raw.events.push(Event::ModifiersChanged(modifiers));
    add_mouse_events(&context.input, modifiers, &mut raw.events);
    add_key_events(&context.input, modifiers, &mut raw.events);
    if context.input.taken().has_pasted() {
        raw.events
            .push(Event::Paste(context.clipboard().to_owned()));
    }
    raw
}

fn modifiers_of(input: &Input) -> Modifiers {
    let taken = input.taken();
    let ctrl = taken.is_modifier_held([Button::LeftControl, Button::RightControl]);
    let mac_cmd = taken.is_modifier_held([Button::LeftSuper, Button::RightSuper]);
    Modifiers {
        alt: taken.is_modifier_held([Button::LeftAlt, Button::RightAlt]),
        shift: taken.is_modifier_held(SHIFT),
        ctrl,
        mac_cmd,
        command: ctrl || mac_cmd,
    }
}

/// It hears of the game's clicks too, since those close its menus.
fn add_mouse_events(input: &Input, modifiers: Modifiers, events: &mut Vec<Event>) {
    let taken = input.taken();
    let pos = to_position(input.cursor());
    if input.is_pressed(Button::MouseMove) {
        events.push(Event::PointerMoved(pos));
    }
    for (ours, button) in MOUSE_BUTTONS {
        let went_down = taken.is_pressed(ours) || input.is_pressed(ours);
        let came_up = taken.is_released(ours) || input.is_released(ours);
        for (has_happened, pressed) in [(went_down, true), (came_up, false)] {
            if has_happened {
                events.push(Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                });
            }
        }
    }
    if taken.wheel() != 0.0 {
        events.push(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(0.0, taken.wheel() as f32),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers,
        });
    }
}

fn add_key_events(input: &Input, modifiers: Modifiers, events: &mut Vec<Event>) {
    let taken = input.taken();
    if !taken.text().is_empty() {
        events.push(Event::Text(taken.text().to_owned()));
    }
    for button in Button::all() {
        let pressed = taken.is_repeated(button);
        if !pressed && !taken.is_released(button) {
            continue;
        }
        events.extend(match Key::from_name(&button.to_string()) {
            Some(Key::C) if pressed && modifiers.command => Some(Event::Copy),
            Some(Key::X) if pressed && modifiers.command => Some(Event::Cut),
            key => key.map(|key| Event::Key {
                key,
                physical_key: Some(key),
                pressed,
                repeat: pressed && !taken.is_pressed(button),
                modifiers,
            }),
        });
    }
}

fn to_color(color: egui::Color32) -> Color {
    Color::from_premultiplied(color.to_array())
}

fn to_vector(position: Pos2) -> DVec2 {
    vec2(position.x, position.y).cast()
}

fn to_position(point: DVec2) -> Pos2 {
    Pos2::new(point.x as f32, point.y as f32)
}

fn to_rect(rect: egui::Rect) -> Rect {
    Rect::from_corners(to_vector(rect.min), to_vector(rect.max))
}
