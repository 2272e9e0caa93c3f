//! The SQLite side of a save: a database in memory, which comes from and goes to the bytes of a file.

use std::ops::Deref;
use std::path::Path;

use rusqlite::{Connection, ErrorCode, MAIN_DB, params};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::json::to_json;
use super::map_data::{ChunkCodec, MapOutline, damaged};
use crate::base::{Error, IVec2, Result, vec2};
use crate::map::GameMap;
use crate::map::grid::Grid;

/// How every SQLite file starts.
pub(super) const MAGIC: &[u8] = b"SQLite format 3\0";
/// The most that SQLite holds in memory as the bytes of a file.
pub(super) const MAX_BYTES: u64 = 1 << 30;
/// "Tile" in ASCII: tells a save from any other database.
const APPLICATION_ID: i32 = 0x5469_6c65;
const VERSION: i32 = 1;

const SCHEMA: &str = "
    CREATE TABLE records (name TEXT PRIMARY KEY, json TEXT NOT NULL, checksum INTEGER NOT NULL);
    CREATE TABLE chunks (
        layer INTEGER, x INTEGER, y INTEGER, data BLOB NOT NULL, checksum INTEGER NOT NULL,
        PRIMARY KEY (layer, y, x)
    );";

pub(super) struct Tables {
    connection: Connection,
    /// Each layer as the tables have it.
    saved: Vec<Grid>,
}

impl Tables {
    pub fn new() -> Result<Self> {
        let mut empty = Connection::open_in_memory().map_err(explain)?;
        let header =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
        empty.execute_batch(&(header + SCHEMA)).map_err(explain)?;
        // A database that came from bytes lends them out again with no copy.
        Self::from_bytes(&empty.serialize(MAIN_DB).map_err(explain)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut connection = Connection::open_in_memory().map_err(explain)?;
        connection
            .deserialize_read_exact(MAIN_DB, bytes, bytes.len(), false)
            .map_err(explain)?;
        let pragma = |name: &str| {
            connection
                .pragma_query_value(None, name, |row| row.get::<_, i32>(0))
                .map_err(explain)
        };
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
        Ok(Self {
            connection,
            saved: Vec::new(),
        })
    }

    /// What the file should hold.
    pub fn bytes(&mut self) -> Result<impl Deref<Target = [u8]>> {
        self.connection.serialize(MAIN_DB).map_err(explain)
    }

    /// Undoes, in the file, what its journal says was half written. SQLite does that at the first read.
    pub fn roll_back(file: &Path) -> Result<()> {
        let connection = Connection::open(file).map_err(explain)?;
        connection
            .pragma_query_value(None, "schema_version", |_| Ok(()))
            .map_err(explain)
    }

    /// Notes that the tables hold `map`.
    fn assume(&mut self, map: &GameMap) {
        self.saved = map
            .layers()
            .iter()
            .map(|layer| layer.grid.clone())
            .collect();
    }

    /// The map and the game's state, with everything verified.
    pub fn read(&mut self) -> Result<(GameMap, String)> {
        let transaction = self.connection.transaction().map_err(explain)?;
        let verdict: String = transaction
            .query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))
            .map_err(explain)?;
        if verdict != "ok" {
            return Err(damaged(verdict.lines().last().unwrap_or_default()));
        }
        let record = |name: &str| {
            let row = transaction.query_row(
                "SELECT json, checksum FROM records WHERE name = ?",
                [name],
                |row| Ok((row.get(0)?, row.get(1)?)),
            );
            let (json, checksum): (String, i64) = row.map_err(explain)?;
            if checksum == checksum_of(json.as_bytes(), 0, IVec2::zeros()) {
                Ok(json)
            } else {
                Err(damaged(format!("the {name} fails its checksum")))
            }
        };
        let outline: MapOutline = serde_json::from_str(&record("map")?).map_err(damaged)?;
        let map = outline.build(|map, codec| {
            let mut query = transaction
                .prepare("SELECT layer, x, y, data, checksum FROM chunks")
                .map_err(explain)?;
            let mut rows = query.query([]).map_err(explain)?;
            while let Some(row) = rows.next().map_err(explain)? {
                let (layer, x, y, data, checksum): (u32, i32, i32, Vec<u8>, i64) =
                    row.try_into().map_err(explain)?;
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
            transaction
                .prepare_cached(sql)
                .and_then(|mut statement| statement.execute(values))
                .map_err(explain)
        };
        let (mut codec, mut written, empty) = (ChunkCodec::new()?, 0, Grid::default());
        for (index, layer) in (0_u32..).zip(map.layers()) {
            for at in layer
                .grid
                .changed_chunks(self.saved.get(index as usize).unwrap_or(&empty))
            {
                written += match layer
                    .grid
                    .chunk(at)
                    .map(|chunk| codec.encode(chunk))
                    .transpose()?
                {
                    Some(data) => run(
                        "REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)",
                        params![index, at.x, at.y, data, checksum_of(&data, index, at)],
                    )?,
                    None => run(
                        "DELETE FROM chunks WHERE layer = ? AND x = ? AND y = ?",
                        params![index, at.x, at.y],
                    )?,
                };
            }
        }
        run(
            "DELETE FROM chunks WHERE layer >= ?",
            params![map.layers().len() as u32],
        )?;
        for (name, json) in [("map", &*to_json(&MapOutline::of(map))?), ("state", state)] {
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

/// The place is part of the sum, so that a chunk cannot pass for another.
fn checksum_of(data: &[u8], layer: u32, at: IVec2) -> i64 {
    xxh3_64_with_seed(data, crate::base::state_hash(&(layer, at.x, at.y))) as i64
}

pub(super) fn not_a_save() -> Error {
    Error::new("this is not a Tilestone save, or it is damaged")
}

fn explain(error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => not_a_save(),
        Some(ErrorCode::DiskFull | ErrorCode::TooBig) => Error::new(format!(
            "cannot save: it would be larger than the limit of {} MB",
            MAX_BYTES >> 20
        )),
        _ => damaged(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{Block, BlockId, CellRange, Layer};

    #[test]
    fn a_save_past_the_limit_changes_nothing_and_the_next_makes_up_for_it() {
        let mut map = GameMap::new(vec2(16.0, 16.0));
        let stone = map.add_block(Block::solid("stone")).unwrap();
        map.add_layer(Layer::new("ground"));
        let mut tables = Tables::new().unwrap();
        tables.write(&map, "1").unwrap();
        let reopened = |tables: &mut Tables| {
            Tables::from_bytes(&tables.bytes().unwrap())
                .unwrap()
                .read()
                .unwrap()
        };

        let mut random = crate::base::Random::new(1);
        map.layer_mut(0).fill(CellRange::new(0, 0, 640, 640), |_| {
            if random.chance(0.5) {
                stone
            } else {
                BlockId::EMPTY
            }
        });
        tables
            .connection
            .pragma_update(None, "max_page_count", 8)
            .unwrap();
        assert!(
            tables
                .write(&map, "2")
                .unwrap_err()
                .cause()
                .contains("larger than the limit")
        );
        assert_eq!(reopened(&mut tables).1, "1");

        tables
            .connection
            .pragma_update(None, "max_page_count", 1 << 20)
            .unwrap();
        assert_eq!(tables.write(&map, "3"), Ok(400));
        assert_eq!(reopened(&mut tables).0.state_hash(), map.state_hash());
    }
}
