//! `render`: a map as a picture, of any size.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::game::generate::{Progress, generate};
use crate::game::session::{Origin, Session, refuse_tiled};
use crate::game::sim::Rules;
use tilestone::{
    Camera2D, DVec2, Error, GameMap, Image, Rect, ResourceManager, Result, SpriteRenderer, vec2,
};

use super::args::RenderArgs;
use super::outputs::check_outputs;
use super::warn;

/// The default world at zoom 1 fits.
const MAX_PIXELS: f64 = (1_u64 << 32) as f64;
const MAX_SIDE: f64 = (1 << 24) as f64;
/// The picture is drawn in pieces, and written a band of them at a time.
const PIECE_SIDE: u32 = 2048;
const BAND_PIXELS: u32 = 1 << 24;

pub fn render(args: &RenderArgs) -> Result<()> {
    check_outputs(&args.world.plan(None, None), Some(&args.output), None)?;
    let mut resources = ResourceManager::new(args.world.content()?);
    let mut map = load_map(args, &mut resources)?;
    resources.warnings().into_iter().for_each(warn);
    map.layers_mut()
        .iter_mut()
        .for_each(|layer| layer.parallax = vec2(1.0, 1.0));

    let region = args.region.unwrap_or_else(|| map.world_rect());
    let size = (region.size * args.zoom).map(|side| side.round().max(1.0));
    if size.product() > MAX_PIXELS || size.max() > MAX_SIDE {
        let cause = format!(
            "the picture would be {}x{}, and the limit is {MAX_PIXELS} pixels with {MAX_SIDE} a side: use --region or a smaller --zoom",
            size.x, size.y
        );
        return Err(Error::new(cause).in_file(args.world.map.as_ref().unwrap_or(&args.output)));
    }
    let mut renderer = SpriteRenderer::new(&mut resources)?;
    renderer.check_shaders(&resources, &[])?;
    // The camera keeps to whole pixels, so the layers take the fraction.
    let corner = (region.position * args.zoom).map(f64::round);
    map.layers_mut()
        .iter_mut()
        .for_each(|layer| layer.offset += corner / args.zoom - region.position);
    let side = PIECE_SIDE.min(tilestone::internal::max_size(&renderer));
    write_png(&args.output, size, side, |piece| {
        let mut camera = Camera2D::new(piece.size);
        camera.set_zoom(args.zoom);
        camera.look_at((corner + piece.center()) / args.zoom);
        let picture = renderer.render(
            &resources,
            piece.size.x as u32,
            piece.size.y as u32,
            |frame| frame.with_camera(&camera, |frame| frame.draw_map(&map)),
        )?;
        Error::all(renderer.errors()).map(|()| picture)
    })
}

fn load_map(args: &RenderArgs, resources: &mut ResourceManager) -> Result<GameMap> {
    let plan = args.world.plan(None, None);
    if let Some(path) = plan.existing_save() {
        return Ok(Session::read_save(path, resources)?.map);
    }
    if let Some(path) = &plan.save {
        if let Origin::Map(name) = &plan.origin {
            let map = resources.load::<GameMap>(name)?;
            refuse_tiled(&resources[map], name)?;
        }
        return Err(
            Error::new("no such file: `render` only reads a save, and makes none").in_file(path),
        );
    }
    match plan.origin {
        Origin::Save(path) => Ok(Session::read_save(&path, resources)?.map),
        Origin::Map(name) => {
            let map = resources.load::<GameMap>(name)?;
            resources[map].info().warnings.iter().for_each(warn);
            Ok(resources[map].clone())
        }
        Origin::Seed { seed, size } => {
            let rules = resources.load::<Rules>(Rules::NAME)?;
            let (map, _) = generate(&resources[rules], seed, size, &Progress::default())?;
            Ok(map)
        }
    }
}

/// Writes a picture of `size`, asking `draw` for each piece of at most `side` pixels a side.
fn write_png(
    path: &Path,
    size: DVec2,
    side: u32,
    mut draw: impl FnMut(Rect) -> Result<Image>,
) -> Result<()> {
    let (width, height) = (size.x as u32, size.y as u32);
    let in_file = |error: Error| error.in_file(path);
    let failed = |error: png::EncodingError| in_file(Error::new(error));
    let band_height = (BAND_PIXELS / width).clamp(1, side);
    let mut band = |top: u32| {
        let rows = band_height.min(height - top);
        let pieces = (0..width).step_by(side as usize).map(|left| {
            draw(Rect::new(
                left.into(),
                top.into(),
                side.min(width - left).into(),
                rows.into(),
            ))
        });
        pieces.collect::<Result<Vec<Image>>>()
    };
    // If drawing fails at all, it fails before a file that is there is touched.
    let mut first = Some(band(0)?);

    let mut file = BufWriter::new(File::create(path).map_err(|error| in_file(error.into()))?);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut stream = writer.stream_writer().map_err(failed)?;
    for top in (0..height).step_by(band_height as usize) {
        let pieces = first.take().map_or_else(|| band(top), Ok)?;
        for (row, piece) in (0..band_height.min(height - top) as usize)
            .flat_map(|row| pieces.iter().map(move |piece| (row, piece)))
        {
            let length = piece.width() as usize * 4;
            stream
                .write_all(&piece.bytes()[row * length..][..length])
                .map_err(|error| in_file(error.into()))?;
        }
    }
    stream
        .finish()
        .and_then(|()| writer.finish())
        .map_err(failed)?;
    file.flush().map_err(|error| in_file(error.into()))
}
