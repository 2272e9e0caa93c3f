//! The SQLite side of a save: a database in memory, which comes from and goes to the bytes of a
//! file.

use std::ops::Deref;
#[cfg(not(target_family = "wasm"))]
use std::{path::Path, time::Duration};

use rusqlite::{Connection, ErrorCode, MAIN_DB, ToSql, params};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::json::to_json;
use super::map_data::{ChunkCodec, MapOutline, damaged};
use crate::base::{Error, IVec2, Progress, Result, state_hash, vec2};
use crate::map::GameMap;
use crate::map::grid::Grid;

/// How every SQLite file starts.
pub(super) const MAGIC: &[u8] = b"SQLite format 3\0";
/// The most that SQLite holds in memory as the bytes of a file.
pub(super) const MAX_BYTES: u64 = 1 << 30;
/// "Tile" in ASCII: tells a save from any other database.
const APPLICATION_ID: i32 = 0x5469_6c65;
const VERSION: i32 = 2;
/// Long enough for a process that was just killed to let go.
#[cfg(not(target_family = "wasm"))]
const LOCK_PATIENCE: Duration = Duration::from_millis(200);

const RECORDS_TABLE: &str =
    "CREATE TABLE records (name TEXT PRIMARY KEY, json TEXT NOT NULL, checksum INTEGER NOT NULL);";
const CHUNKS_TABLE: &str = "
    CREATE TABLE chunks (
        layer INTEGER, x INTEGER, y INTEGER, data BLOB NOT NULL, checksum INTEGER NOT NULL,
        PRIMARY KEY (layer, y, x)
    );";

pub(super) struct Tables {
    connection: Connection,
    /// Each layer and plane as the tables have it.
    saved: Vec<Grid>,
}

impl Tables {
    pub fn new() -> Result<Self> {
        let mut empty = new_database(CHUNKS_TABLE)?;
        // A database that came from bytes lends them out again with no copy.
        Self::from_bytes(&empty.serialize(MAIN_DB).map_err(explain)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(Self {
            connection: open_database(bytes)?,
            saved: Vec::new(),
        })
    }

    /// What the file should hold.
    pub fn bytes(&mut self) -> Result<impl Deref<Target = [u8]>> {
        self.connection.serialize(MAIN_DB).map_err(explain)
    }

    /// Whether a program has `file` open for writing through SQLite.
    #[cfg(not(target_family = "wasm"))]
    pub fn is_locked(file: &Path) -> bool {
        let read = || {
            let connection =
                Connection::open_with_flags(file, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            connection.busy_timeout(LOCK_PATIENCE)?;
            connection.pragma_query_value(None, "schema_version", |_| Ok(()))
        };
        read().is_err_and(|error| error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
    }

    /// Leaves `file` whole by itself, with its journal rolled back or its log taken in.
    #[cfg(not(target_family = "wasm"))]
    pub fn settle(file: &Path) -> Result<()> {
        let connection = Connection::open(file).map_err(explain)?;
        connection
            .pragma_update(None, "journal_mode", "DELETE")
            .map_err(explain)
    }

    /// Notes that the tables hold `map`.
    fn mark_saved(&mut self, map: &GameMap) {
        self.saved = map.grids().cloned().collect();
    }

    /// The map and the game's state, with everything verified.
    pub async fn read(&mut self, progress: &Progress) -> Result<(GameMap, String)> {
        let transaction = self.connection.transaction().map_err(explain)?;
        check_integrity(&transaction)?;
        if is_slot(&transaction)? {
            return Err(Error::new("this save is a slot, which `SaveSlot` reads"));
        }
        let outline = read_record(&transaction, "map")?;
        let outline: MapOutline = serde_json::from_str(&outline).map_err(damaged)?;
        let mut map = outline.to_empty_map(None)?;
        read_chunks(&transaction, &mut map, progress).await?;
        outline.check_is_whole(&map)?;
        let state = read_record(&transaction, "state")?;
        drop(transaction);
        self.mark_saved(&map);
        Ok((map, state))
    }

    /// Writes what differs from the last save, all or nothing, and says how many chunks that was.
    pub async fn write(
        &mut self,
        map: &GameMap,
        state: &str,
        progress: &Progress,
    ) -> Result<usize> {
        let transaction = self.connection.transaction().map_err(explain)?;
        let written = write_chunks(&transaction, map, &self.saved, progress).await?;
        let outline = to_json(&MapOutline::of(map))?;
        write_record(&transaction, "map", &outline)?;
        write_record(&transaction, "state", state)?;
        // The file may have been opened as an older version.
        transaction
            .pragma_update(None, "user_version", VERSION)
            .map_err(explain)?;
        transaction.commit().map_err(explain)?;
        self.mark_saved(map);
        Ok(written)
    }
}

/// A save with no rows. `setup` comes first, so that it can set the size of a page.
pub(super) fn new_database(setup: &str) -> Result<Connection> {
    let connection = Connection::open_in_memory().map_err(explain)?;
    let header =
        format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
    let sql = [setup, RECORDS_TABLE, &header].concat();
    connection.execute_batch(&sql).map_err(explain)?;
    Ok(connection)
}

pub(super) fn open_database(bytes: &[u8]) -> Result<Connection> {
    let mut connection = Connection::open_in_memory().map_err(explain)?;
    connection
        .deserialize_read_exact(MAIN_DB, bytes, bytes.len(), false)
        .map_err(explain)?;
    let application_id = read_pragma(&connection, "application_id")?;
    check_kind(application_id, read_pragma(&connection, "user_version")?)?;
    Ok(connection)
}

/// Whether it has named maps, in place of one map's chunks.
pub(super) fn is_slot(connection: &Connection) -> Result<bool> {
    connection.table_exists(None, "maps").map_err(explain)
}

/// Refuses any other database, and a save of another version.
pub(super) fn check_kind(application_id: i32, version: i32) -> Result<()> {
    if application_id != APPLICATION_ID {
        return Err(Error::new("this is not a Tilestone save"));
    }
    if !(1..=VERSION).contains(&version) {
        return Err(Error::new(format!(
            "this save has version {version}, and this Tilestone reads up to {VERSION}: it needs a newer one"
        )));
    }
    Ok(())
}

fn read_pragma(connection: &Connection, name: &str) -> Result<i32> {
    connection
        .pragma_query_value(None, name, |row| row.get(0))
        .map_err(explain)
}

pub(super) fn check_integrity(connection: &Connection) -> Result<()> {
    let verdict: String = connection
        .query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))
        .map_err(explain)?;
    if verdict != "ok" {
        return Err(damaged(verdict.lines().last().unwrap_or_default()));
    }
    Ok(())
}

pub(super) fn read_record(connection: &Connection, name: &str) -> Result<String> {
    let sql = "SELECT json, checksum FROM records WHERE name = ?";
    let (json, checksum): (String, i64) = connection
        .query_row(sql, [name], |row| row.try_into())
        .map_err(explain)?;
    if checksum != record_checksum(&json) {
        return Err(damaged(format!("the {name} fails its checksum")));
    }
    Ok(json)
}

pub(super) fn write_record(connection: &Connection, name: &str, json: &str) -> Result<()> {
    let sql = "REPLACE INTO records VALUES (?, ?, ?)";
    execute(connection, sql, params![name, json, record_checksum(json)])?;
    Ok(())
}

async fn read_chunks(
    connection: &Connection,
    map: &mut GameMap,
    progress: &Progress,
) -> Result<()> {
    let total: f64 = connection
        .query_row("SELECT count(*) FROM chunks", [], |row| row.get(0))
        .map_err(explain)?;
    let mut done = 0.0;
    let mut codec = ChunkCodec::new()?;
    let sql = "SELECT layer, x, y, data, checksum FROM chunks";
    let mut query = connection.prepare(sql).map_err(explain)?;
    let mut rows = query.query([]).map_err(explain)?;
    while let Some(row) = rows.next().map_err(explain)? {
        let (layer, x, y, data, checksum): (u32, i32, i32, Vec<u8>, i64) =
            row.try_into().map_err(explain)?;
        let at = vec2(x, y);
        if checksum != chunk_checksum(&data, layer, at) {
            return Err(damaged(format!("the chunk at {x},{y} fails its checksum")));
        }
        codec.decode_into(map, layer as usize, at, &data)?;
        if let Some(grid) = map.grids().nth(layer as usize) {
            hash_early(grid, at);
        }
        done += 1.0;
        progress.reach(done / total).await;
    }
    Ok(())
}

/// Writes the chunks that differ from those of the `saved` layers, and says how many that was.
async fn write_chunks(
    connection: &Connection,
    map: &GameMap,
    saved: &[Grid],
    progress: &Progress,
) -> Result<usize> {
    let mut codec = ChunkCodec::new()?;
    let changed = changed_chunks(map, saved);
    let mut written = 0;
    for (done, &(layer, grid, at)) in changed.iter().enumerate() {
        if let Some(chunk) = grid.chunk(at) {
            let data = codec.encode(chunk)?;
            written += replace_chunk(connection, layer as u32, at, &data)?;
        } else {
            written += delete_chunk(connection, layer as u32, at)?;
        }
        hash_early(grid, at);
        progress.reach(done as f64 / changed.len() as f64).await;
    }
    // The map may have fewer layers than it had.
    let sql = "DELETE FROM chunks WHERE layer >= ?";
    execute(connection, sql, params![map.grids().count() as u32])?;
    Ok(written)
}

/// The layer and place of each chunk that differs from those of the `saved` layers.
fn changed_chunks<'a>(map: &'a GameMap, saved: &[Grid]) -> Vec<(usize, &'a Grid, IVec2)> {
    let empty = Grid::default();
    let mut changed = Vec::new();
    for (index, grid) in map.grids().enumerate() {
        let before = saved.get(index).unwrap_or(&empty);
        let places = grid.changed_chunks(before);
        changed.extend(places.into_iter().map(|at| (index, grid, at)));
    }
    changed
}

/// The map's hash is needed at the end. A chunk remembers its own, so that last step stays short.
fn hash_early(grid: &Grid, at: IVec2) {
    if let Some(chunk) = grid.chunk(at) {
        chunk.hash(at);
    }
}

fn replace_chunk(connection: &Connection, layer: u32, at: IVec2, data: &[u8]) -> Result<usize> {
    let sql = "REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)";
    let checksum = chunk_checksum(data, layer, at);
    execute(connection, sql, params![layer, at.x, at.y, data, checksum])
}

fn delete_chunk(connection: &Connection, layer: u32, at: IVec2) -> Result<usize> {
    let sql = "DELETE FROM chunks WHERE layer = ? AND x = ? AND y = ?";
    execute(connection, sql, params![layer, at.x, at.y])
}

/// Gives the number of rows that changed.
pub(super) fn execute(connection: &Connection, sql: &str, values: &[&dyn ToSql]) -> Result<usize> {
    let mut statement = connection.prepare_cached(sql).map_err(explain)?;
    statement.execute(values).map_err(explain)
}

/// The place is part of the sum, so that a chunk cannot pass for another.
fn chunk_checksum(data: &[u8], layer: u32, at: IVec2) -> i64 {
    let place = state_hash(&(layer, at.x, at.y));
    xxh3_64_with_seed(data, place) as i64
}

/// A record has no place, so it is summed as a chunk at the origin would be.
fn record_checksum(json: &str) -> i64 {
    chunk_checksum(json.as_bytes(), 0, IVec2::zeros())
}

pub(super) fn not_a_save() -> Error {
    Error::new("this is not a Tilestone save, or it is damaged")
}

pub(super) fn explain(error: rusqlite::Error) -> Error {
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
    use crate::base::{Random, Task};
    use crate::map::{Block, BlockId, CellRange, Layer};

    fn reopen(tables: &mut Tables) -> (GameMap, String) {
        let bytes = tables.bytes().unwrap();
        Task::run(async |progress| Tables::from_bytes(&bytes)?.read(&progress).await).unwrap()
    }

    fn write(tables: &mut Tables, map: &GameMap, state: &str) -> Result<usize> {
        Task::run(async |progress| tables.write(map, state, &progress).await)
    }

    fn limit_pages(tables: &Tables, pages: i32) {
        let connection = &tables.connection;
        connection
            .pragma_update(None, "max_page_count", pages)
            .unwrap();
    }

    #[test]
    fn a_save_past_the_limit_changes_nothing_and_the_next_makes_up_for_it() {
        let mut map = GameMap::new(vec2(16.0, 16.0));
        let stone = map.add_block(Block::solid("stone")).unwrap();
        map.add_layer(Layer::new("ground"));
        let mut tables = Tables::new().unwrap();
        write(&mut tables, &map, "1").unwrap();

        let mut random = Random::new(1);
        map.layer_mut(0).fill(CellRange::new(0, 0, 640, 640), |_| {
            if random.chance(0.5) {
                stone
            } else {
                BlockId::EMPTY
            }
        });
        limit_pages(&tables, 8);
        let error = write(&mut tables, &map, "2").unwrap_err();
        assert!(error.cause().contains("larger than the limit"));
        let (_, state) = reopen(&mut tables);
        assert_eq!(state, "1");

        limit_pages(&tables, 1 << 20);
        assert_eq!(write(&mut tables, &map, "3"), Ok(400));
        let (reopened, _) = reopen(&mut tables);
        assert_eq!(reopened.state_hash(), map.state_hash());
    }
}
