//! Aseprite files: each tag becomes a clip.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::LayerFlags;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection, Tag};

use crate::{Animation, Clip, DVec2, Error, Image, Loader, Result, Texture2D, vec2};

const MAX_CELS: usize = 1_000_000;

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(super) fn load(bytes: &[u8], size: Option<DVec2>, loader: &mut Loader<'_>) -> Result<Animation> {
    check_layers(bytes)?;
    let file = AsepriteFile::load(bytes).map_err(|_| damaged("it is damaged, or uses tilemap layers"))?;
    check(&file)?;
    let (width, height) = (u32::from(file.size().0), u32::from(file.size().1));
    let layers = visible_layers(&file);
    let mut frames = Vec::new();
    for (index, frame) in file.frames().iter().enumerate() {
        let mut pixels = vec![0; width as usize * height as usize * 4];
        file.render_frame(index, &mut pixels, &layers).map_err(damaged)?;
        let texture = Texture2D::new(Image::from_bytes(width, height, pixels)?);
        frames.push((loader.add_texture(&format!("frame {index}"), texture), f64::from(frame.duration) / 1000.0));
    }
    let clip = |order: Vec<usize>| {
        order.into_iter().fold(Clip::new(), |clip, index| clip.frame(frames[index].0, None, frames[index].1))
    };
    let mut animation = Animation::new(size.unwrap_or(vec2(f64::from(width), f64::from(height))));
    if file.tags().is_empty() {
        animation.add_clip("stand", clip((0..frames.len()).collect()));
    }
    file.tags().iter().for_each(|tag| animation.add_clip(&tag.name, clip(frame_order(tag))));
    Ok(animation)
}

/// The decoder trusts each cel's layer, and makes room for every layer in every frame.
fn check_layers(bytes: &[u8]) -> Result<()> {
    let raw = parse_raw_file(bytes).map_err(|_| damaged("it is cut off or damaged"))?;
    let chunks = || raw.frames.iter().flat_map(|frame| &frame.chunks);
    let layers = chunks().filter(|chunk| matches!(chunk, Chunk::Layer(_))).count();
    if layers * raw.frames.len() > MAX_CELS {
        return Err(damaged(format!("its layers times its frames are more than the limit of {MAX_CELS}")));
    }
    if chunks().any(|chunk| matches!(chunk, Chunk::Layer(layer) if matches!(layer.blend_mode, BlendMode::Unknown(_)))) {
        return Err(damaged("a layer has an unknown blend mode"));
    }
    let is_stray = |chunk: &Chunk<'_>| matches!(chunk, Chunk::Cel(cel) if usize::from(cel.layer_index) >= layers);
    if chunks().any(is_stray) { Err(damaged("a cel is on a layer that is not there")) } else { Ok(()) }
}

/// Refuses what would cost too much memory, or make the decoder panic.
fn check(file: &AsepriteFile<'_>) -> Result<()> {
    let (width, height) = file.size();
    Image::check_size(width.into(), height.into())?;
    let area = |width: u16, height: u16| u64::from(width) * u64::from(height);
    let cels = || file.frames().iter().flat_map(|frame| &frame.cels);
    let pixels = area(width, height) * file.frames().len() as u64;
    if pixels.max(cels().map(|cel| area(cel.size.0, cel.size.1)).sum::<u64>() / 4) > Image::MAX_PIXELS {
        return Err(Error::new(format!("its frames hold more than the limit of {} pixels", Image::MAX_PIXELS)));
    }
    for (index, image) in file.images.iter().enumerate() {
        Image::check_size(image.width.max(1).into(), image.height.max(1).into())?;
        let pixel_bytes = file.file.header.color_depth.pixel_size().unwrap_or(0) as u64;
        if !image.compressed && image.data.len() as u64 != area(image.width, image.height) * pixel_bytes {
            return Err(damaged("a cel has the wrong number of pixels"));
        }
        file.load_image(index, &mut vec![0; area(image.width, image.height) as usize * 4]).map_err(damaged)?;
    }
    match file.tags().iter().find(|tag| tag.range.is_empty() || usize::from(*tag.range.end()) >= file.frames().len()) {
        Some(tag) => Err(damaged(format!("tag `{}` names frames that are not there", tag.name))),
        None if file.frames().is_empty() => Err(damaged("it has no frames")),
        None => Ok(()),
    }
}

/// A layer shows only if every group around it does.
fn visible_layers(file: &AsepriteFile<'_>) -> LayerSelection {
    let mut hidden_at: Option<u16> = None;
    let shown = file.file.layers.iter().map(|layer| {
        hidden_at = hidden_at.filter(|&level| layer.child_level > level);
        if !layer.flags.contains(LayerFlags::VISIBLE) {
            hidden_at.get_or_insert(layer.child_level);
        }
        hidden_at.is_none()
    });
    LayerSelection::Mask(shown.collect())
}

fn frame_order(tag: &Tag) -> Vec<usize> {
    let mut order: Vec<usize> = tag.range.clone().map(usize::from).collect();
    if matches!(tag.direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
        order.reverse();
    }
    if matches!(tag.direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) {
        let way_back: Vec<usize> = order.iter().skip(1).rev().skip(1).copied().collect();
        order.extend(way_back);
    }
    order
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read this Aseprite file: {cause}"))
}
