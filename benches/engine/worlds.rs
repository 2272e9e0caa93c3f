//! Making, loading and keeping large worlds. Memory is counted on the heap of the calling thread, or
//! for the whole process where that says so.

use std::io::Write;

use crate::game::generate::Progress;
use crate::game::session::Session;
use crate::game::sim::Rules;
use base64::Engine;

use tilestone::{BlockId, Content, GameMap, Random, ResourceManager, Result, SaveFile, vec2};

use crate::{median, milliseconds};

fn megabytes(bytes: i64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

pub fn generate() -> Result<()> {
    let mut resources = ResourceManager::new(Content::built_in());
    let rules = resources.load::<Rules>(Rules::NAME)?;
    for size in [[4200, 1200], [8400, 2400], [16_800, 4800]] {
        let (time, world) = milliseconds(|| {
            crate::game::generate::generate(&resources[rules], 1, size, &Progress::default())
        });
        world?;
        println!(
            "generating {}x{}: {time:.0} ms, {:.1} ns a tile",
            size[0],
            size[1],
            time * 1e6 / f64::from(size[0] * size[1])
        );
    }
    Ok(())
}

pub fn tiled() -> Result<()> {
    for side in [1000_u32, 2000, 4000] {
        let mut random = Random::new(1);
        let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        zlib.write_all(
            &(0..side * side)
                .flat_map(|_| (random.int(0..5) as u32).to_le_bytes())
                .collect::<Vec<u8>>(),
        )?;
        let data = base64::engine::general_purpose::STANDARD.encode(zlib.finish()?);
        let text = format!(
            r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="assets/textures/torch.png"/></tileset>
            <layer width="{side}" height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer></map>"#
        );
        let (mut resources, mut timed) = (
            ResourceManager::new(Content::built_in().file("big.tmx", text)),
            (0.0, Ok(())),
        );
        let heap = allocation_counter::measure(|| {
            timed = milliseconds(|| resources.load::<GameMap>("big.tmx").map(drop))
        });
        let (time, cells) = (timed.1.map(|()| timed.0)?, f64::from(side * side));
        println!(
            "loading a Tiled map of {side}x{side}: {time:.0} ms, {:.1} ns and {:.1} bytes a cell at the peak",
            time * 1e6 / cells,
            heap.bytes_max as f64 / cells
        );
    }
    Ok(())
}

pub fn saves_and_rewind() -> Result<()> {
    let (folder, mut resources) = (
        tempfile::tempdir()?,
        ResourceManager::new(Content::built_in()),
    );
    let mut session =
        Session::prepare(crate::plan([8400, 2400]), &mut resources)?(&Progress::default())?;
    let path = folder.path().join("large.world");
    let (time, save) =
        milliseconds(|| SaveFile::create(&path, &session.world.map, &session.world.state));
    let mut save = save?;
    println!(
        "first save of 8400x2400: {time:.0} ms, {:.1} MB",
        megabytes(path.metadata()?.len() as i64)
    );

    let (mut random, mut ticks) = (Random::new(1), Vec::new());
    let heap = allocation_counter::measure(|| {
        for _ in 0..600 {
            // Far worse than play: each tick digs in another region of the world.
            session.world.map.layer_mut(2).set(
                vec2(random.int(0..8400), random.int(300..2400)),
                BlockId::EMPTY,
            );
            ticks.push(
                milliseconds(|| {
                    session
                        .step(&Default::default(), &resources)
                        .map(|()| session.world.hash())
                })
                .0,
            );
        }
    });
    println!(
        "ten seconds of rewind with a dig each tick: {:.1} MB; a tick with its snapshot and hash: {:.3} ms",
        megabytes(heap.bytes_max as i64),
        median(ticks)
    );
    let (time, started) = milliseconds(|| save.write(&session.world.map, &session.world.state));
    let (rest, closed) = milliseconds(|| save.flush());
    println!(
        "autosave after those digs: {time:.2} ms on the main thread, {rest:.0} ms on the other"
    );
    drop(save);
    let (time, read) = milliseconds(|| SaveFile::read::<serde::de::IgnoredAny>(&path));
    println!("opening and verifying it: {time:.0} ms");
    started.and(closed).and(read.map(drop))
}

/// An hour of random input, with a frame drawn every ten seconds.
pub fn soak() -> Result<()> {
    let (mut game, mut random) = (crate::sandbox([8400, 2400])?, Random::new(1));
    let often = [
        ("A", 0.3),
        ("D", 0.4),
        ("W", 0.1),
        ("S", 0.3),
        ("Space", 0.3),
        ("MouseLeft", 0.6),
        ("MouseRight", 0.2),
        ("E", 0.1),
    ];
    let rarely = [
        ("R", 0.03),
        ("F", 0.01),
        ("WheelUp", 0.02),
        ("WheelDown", 0.01),
    ];
    let mut resident = Vec::new();
    for second in 0..3600 {
        for _ in 0..4 {
            let keys: Vec<&str> = often
                .iter()
                .chain(&rarely)
                .filter(|(_, chance)| random.chance(*chance))
                .map(|(key, _)| *key)
                .collect();
            game.play(&format!(
                "15 {} @{},{}",
                keys.join(" "),
                random.int(540..740),
                random.int(300..480)
            ))?;
        }
        if second % 10 == 9 {
            game.draw(|frame| frame.finish())?;
        }
        if second % 600 == 599 {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            resident.extend(
                status
                    .lines()
                    .find_map(|line| {
                        line.strip_prefix("VmRSS:")?
                            .trim()
                            .strip_suffix(" kB")?
                            .parse::<i64>()
                            .ok()
                    })
                    .map(|size| size / 1024),
            );
        }
    }
    println!(
        "an hour of random play on 8400x2400: the process holds {resident:?} MB, every ten minutes"
    );
    Ok(())
}
