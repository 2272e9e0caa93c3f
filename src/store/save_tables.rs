//! The SQLite side of a save.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, params};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::map_data::{ChunkCodec, MapOutline, damaged};
use crate::map::grid::Grid;
use crate::{Error, GameMap, IVec2, Result, vec2};

/// "Tile" in ASCII: tells a save from any other database.
const APPLICATION_ID: i32 = 0x5469_6c65;
const VERSION: i32 = 1;
/// Long enough for a process that was just killed to let go.
const LOCK_PATIENCE: Duration = Duration::from_millis(200);

const SCHEMA: &str = "
    CREATE TABLE records (name TEXT PRIMARY KEY, json TEXT NOT NULL, checksum INTEGER NOT NULL);
    CREATE TABLE chunks (
        layer INTEGER, x INTEGER, y INTEGER, data BLOB NOT NULL, checksum INTEGER NOT NULL,
        PRIMARY KEY (layer, y, x)
    );";

pub(super) struct Tables {
    connection: Connection,
    /// Each layer as the file has it.
    saved: Vec<Grid>,
}

impl Tables {
    pub fn create(path: &Path) -> Result<Self> {
        let connection = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
        let header = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
        connection.execute_batch(&(header + SCHEMA)).map_err(explain)?;
        Ok(Self { connection, saved: Vec::new() })
    }

    /// With `is_exclusive`, no other process can use the file until this is dropped.
    pub fn open(path: &Path, is_exclusive: bool) -> Result<Self> {
        if !path.metadata()?.is_file() {
            return Err(Error::new("this is not a file"));
        }
        // Even a reader opens for writing if it may, to roll back a save that was cut short.
        let connection = connect(path, OpenFlags::empty())?;
        let pragma =
            |name: &str| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).map_err(explain);
        if pragma("application_id")? != APPLICATION_ID {
            return Err(Error::new("this is not a Tilestone save"));
        }
        match pragma("user_version")? {
            VERSION => {}
            version => {
                return Err(Error::new(format!(
                    "this save has version {version}, and this Tilestone reads up to {VERSION}: it needs a newer one"
                )));
            }
        }
        if is_exclusive {
            connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;").map_err(explain)?;
        }
        Ok(Self { connection, saved: Vec::new() })
    }

    /// Notes that the file holds `map`.
    pub fn assume(&mut self, map: &GameMap) {
        self.saved = map.layers().iter().map(|layer| layer.grid.clone()).collect();
    }

    /// The map and the game's state, with everything verified.
    pub fn read(&mut self) -> Result<(GameMap, String)> {
        let transaction = self.connection.transaction().map_err(explain)?;
        let verdict: String =
            transaction.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0)).map_err(explain)?;
        if verdict != "ok" {
            return Err(damaged(verdict.lines().last().unwrap_or_default()));
        }
        let record = |name: &str| {
            let row = transaction.query_row("SELECT json, checksum FROM records WHERE name = ?", [name], |row| {
                Ok((row.get(0)?, row.get(1)?))
            });
            let (json, checksum): (String, i64) = row.map_err(explain)?;
            if checksum == checksum_of(json.as_bytes(), 0, IVec2::zeros()) {
                Ok(json)
            } else {
                Err(damaged(format!("the {name} fails its checksum")))
            }
        };
        let outline: MapOutline = serde_json::from_str(&record("map")?).map_err(damaged)?;
        let map = outline.build(|map, codec| {
            let mut query = transaction.prepare("SELECT layer, x, y, data, checksum FROM chunks").map_err(explain)?;
            let mut rows = query.query([]).map_err(explain)?;
            while let Some(row) = rows.next().map_err(explain)? {
                let (layer, x, y, data, checksum): (u32, i32, i32, Vec<u8>, i64) = row.try_into().map_err(explain)?;
                if checksum != checksum_of(&data, layer, vec2(x, y)) {
                    return Err(damaged(format!("the chunk at {x},{y} fails its checksum")));
                }
                codec.decode_into(map, layer as usize, vec2(x, y), &data)?;
            }
            Ok(())
        })?;
        let state = record("state")?;
        drop(transaction);
        self.assume(&map);
        Ok((map, state))
    }

    /// Writes what differs from the last save, all or nothing, and says how many chunks that was.
    pub fn write(&mut self, map: &GameMap, state: &str) -> Result<usize> {
        let transaction = self.connection.transaction().map_err(explain)?;
        let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
            transaction.prepare_cached(sql).and_then(|mut statement| statement.execute(values)).map_err(explain)
        };
        let (mut codec, mut written, empty) = (ChunkCodec::new()?, 0, Grid::default());
        for (index, layer) in (0_u32..).zip(map.layers()) {
            for at in layer.grid.changed_chunks(self.saved.get(index as usize).unwrap_or(&empty)) {
                written += match layer.grid.chunk(at).map(|chunk| codec.encode(chunk)).transpose()? {
                    Some(data) => run(
                        "REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)",
                        params![index, at.x, at.y, data, checksum_of(&data, index, at)],
                    )?,
                    None => run("DELETE FROM chunks WHERE layer = ? AND x = ? AND y = ?", params![index, at.x, at.y])?,
                };
            }
        }
        run("DELETE FROM chunks WHERE layer >= ?", params![map.layers().len() as u32])?;
        for (name, json) in
            [("map", &*serde_json::to_string(&MapOutline::of(map)).map_err(Error::new)?), ("state", state)]
        {
            run(
                "REPLACE INTO records VALUES (?, ?, ?)",
                params![name, json, checksum_of(json.as_bytes(), 0, IVec2::zeros())],
            )?;
        }
        transaction.commit().map_err(explain)?;
        self.assume(map);
        Ok(written)
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection> {
    // Made absolute so that no name is taken for a URI or for `:memory:`.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)
        .map_err(explain)?;
    connection.busy_timeout(LOCK_PATIENCE).map_err(explain)?;
    Ok(connection)
}

/// The place is part of the sum, so that a chunk cannot pass for another.
fn checksum_of(data: &[u8], layer: u32, at: IVec2) -> i64 {
    xxh3_64_with_seed(data, crate::state_hash(&(layer, at.x, at.y))) as i64
}

fn explain(error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            Error::new("this save is open in another process: close that one first")
        }
        Some(ErrorCode::NotADatabase) => Error::new("this is not a Tilestone save, or it is damaged"),
        Some(ErrorCode::DiskFull) => Error::new("cannot save: the disk is full. The last save is unharmed"),
        Some(
            ErrorCode::SystemIoFailure | ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied,
        ) => Error::new(format!("cannot use this file: {error}. Check its folder, its permissions and the free space")),
        _ => damaged(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Block, BlockId, CellRange, Layer};

    #[test]
    fn a_full_disk_is_reported_and_the_next_save_makes_up_for_it() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut map) = (folder.path().join("world"), GameMap::new(vec2(16.0, 16.0)));
        let stone = map.add_block(Block::solid("stone")).unwrap();
        map.add_layer(Layer::new("ground"));
        let mut tables = Tables::create(&path).unwrap();
        tables.write(&map, "1").unwrap();

        let mut random = crate::Random::new(1);
        map.layer_mut(0)
            .fill(CellRange::new(0, 0, 640, 640), |_| if random.chance(0.5) { stone } else { BlockId::EMPTY });
        tables.connection.pragma_update(None, "max_page_count", 8).unwrap();
        assert!(tables.write(&map, "2").unwrap_err().cause().contains("the disk is full"));
        assert_eq!(Tables::open(&path, false).unwrap().read().unwrap().1, "1");

        tables.connection.pragma_update(None, "max_page_count", 1 << 20).unwrap();
        assert_eq!(tables.write(&map, "3"), Ok(400));
        assert_eq!(Tables::open(&path, false).unwrap().read().unwrap().0.state_hash(), map.state_hash());
    }
}
