//! `check`: loads files as the game would, and reports every fault.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::game::Settings;
use crate::game::audit::{
    self, AnimationAudit, BlockAudit, ItemAudit, KeyAudit, MapAudit, find_unread,
};
use crate::game::generate::{Progress, generate};
use crate::game::session::Session;
use crate::game::sim::{Items, Rules, World};
use tilestone::internal::core_shader_files;
use tilestone::internal::{Script, TiledFile};
use tilestone::{
    Animation, Asset, Bindings, BlockSet, Content, Error, Folder, Font, GameMap, Handle, Loader,
    Movement, Music, ResourceManager, Result, Shader, Sound, SpriteRenderer, Texture2D,
};

use super::replay::run_recording;
use super::warn;

const CONTENT_FOLDERS: [&str; 3] = ["assets", "maps", "shaders"];
const MAX_DEPTH: usize = 32;
const SMALL_WORLD: [u32; 2] = [200, 200];

pub fn check(paths: &[PathBuf]) -> Result<()> {
    let mut faults = Vec::new();
    let mut warnings = Vec::new();
    let mut count = 0;
    for path in paths {
        let mut checker = Checker::new(path);
        checker.path(path);
        count += checker.count;
        warnings.extend(checker.warnings());
        faults.extend(checker.finish());
    }
    let warnings = Error::all(warnings)
        .err()
        .map(|all| all.to_string())
        .unwrap_or_default();
    warnings.lines().for_each(warn);
    Error::all(faults)?;
    let verdict = match warnings.lines().count() {
        0 => "no faults".to_owned(),
        warnings => counted(warnings, "warning"),
    };
    eprintln!("{} checked, {verdict}", counted(count, "file"));
    Ok(())
}

fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        format!("1 {noun}")
    } else {
        format!("{count} {noun}s")
    }
}

/// Compiles the shaders that are not the built-in ones. With none such, no GL is needed.
pub fn check_changed_shaders(resources: &mut ResourceManager) -> Result<()> {
    let mut built_in = ResourceManager::new(Content::built_in());
    let effects = resources.load::<Folder<Shader>>("shaders/effects")?;
    let hooks: Vec<Handle<Shader>> = resources[effects]
        .iter()
        .map(|(_, handle)| handle)
        .collect();
    let core: Vec<Handle<Shader>> = core_shader_files()
        .map(|name| resources.load(name))
        .collect::<Result<_>>()?;
    let mut sources = core
        .iter()
        .chain(&hooks)
        .flat_map(|&handle| resources.sources(handle));
    if sources.all(|(name, bytes)| {
        built_in
            .load::<Shader>(name)
            .is_ok_and(|handle| built_in.sources(handle)[0].1 == bytes)
    }) {
        return Ok(());
    }
    SpriteRenderer::new(resources)?.check_shaders(resources, &hooks)
}

struct Checker {
    /// The content folder that the path is, or lies in.
    root: Option<PathBuf>,
    resources: ResourceManager,
    faults: Vec<Error>,
    warnings: Vec<Error>,
    /// Whether a file of blocks was met.
    has_blocks: bool,
    /// Materials and effects; `None` until a shader is met.
    hooks: Option<Vec<Handle<Shader>>>,
    count: usize,
}

impl Checker {
    fn new(path: &Path) -> Self {
        let is_content = |folder: &Path| {
            CONTENT_FOLDERS.iter().any(|name| {
                folder
                    .file_name()
                    .is_some_and(|own| own.eq_ignore_ascii_case(name))
            })
        };
        let around = path
            .ancestors()
            .find(|folder| is_content(folder))
            .and_then(Path::parent);
        let holds_content = CONTENT_FOLDERS.iter().any(|name| path.join(name).is_dir());
        let root = if holds_content { Some(path) } else { around }.map(Path::to_owned);
        let mut resources = ResourceManager::new(root.iter().fold(Content::new(), Content::folder));
        // Falling back lets a load carry on past its first fault.
        resources.set_falls_back(true);
        Self {
            root,
            resources,
            faults: Vec::new(),
            warnings: Vec::new(),
            has_blocks: false,
            hooks: None,
            count: 0,
        }
    }

    fn path(&mut self, path: &Path) {
        if path.is_dir() {
            self.folder(path, 0);
            self.unread_files(path);
        } else {
            self.file(path, true);
        }
        if self.has_blocks {
            self.blocks_together();
        }
        if self.root.is_some() {
            self.as_the_game_uses_it(path);
        }
    }

    /// A picture that is sound may still not fit the built-in file that cuts it into frames.
    fn as_the_game_uses_it(&mut self, path: &Path) {
        let mut resources = ResourceManager::new(self.resources.content().clone());
        resources.set_falls_back(true);
        let _ = audit::load(&mut resources);
        let path = path.display().to_string();
        self.warnings.extend(
            resources
                .warnings()
                .into_iter()
                .filter(|warning| warning.cause().contains(&path)),
        );
    }

    fn unread_files(&mut self, folder: &Path) {
        let found = match &self.root {
            Some(root) if root.as_os_str().is_empty() => find_unread(Path::new("."), false),
            Some(root) => find_unread(root, false),
            None => find_unread(folder, true),
        };
        let is_within = |warning: &Error| {
            let file = Path::new(warning.file().unwrap_or_default());
            file.starts_with(folder) || file.starts_with(Path::new(".").join(folder))
        };
        self.warnings.extend(found.into_iter().filter(is_within));
    }

    /// Files of blocks that are each sound may still be too many for a map, or leave out what the generator needs.
    fn blocks_together(&mut self) {
        let Ok(rules) = self.resources.load::<Rules>(Rules::NAME) else {
            return;
        };
        if let Err(error) = generate(&self.resources[rules], 1, SMALL_WORLD, &Progress::default()) {
            self.warnings.push(error);
        }
        let mut with_map =
            ResourceManager::new(self.resources.content().clone().file(BlockSet::FOLDER, "#"));
        with_map.set_falls_back(true);
        if let Err(error) = with_map.load::<GameMap>(BlockSet::FOLDER) {
            self.faults.push(error);
        }
    }

    /// Warns of what the game would make of a map that is sound.
    fn map_in_play(&mut self, path: &Path, name: &Path) {
        let Ok(map) = self.resources.load::<GameMap>(name) else {
            return;
        };
        let Ok(rules) = self.resources.load::<Rules>(Rules::NAME) else {
            return;
        };
        let _ = self.resources.load::<MapAudit>(name);
        if let Err(error) = World::new(
            self.resources[map].clone(),
            None,
            Arc::new(self.resources[rules].clone()),
        ) {
            self.warnings.push(error.in_file(path));
        }
    }

    fn warnings(&self) -> Vec<Error> {
        [self.resources.warnings(), self.warnings.clone()].concat()
    }

    fn folder(&mut self, folder: &Path, depth: usize) {
        let listed = folder.read_dir().and_then(|entries| {
            entries
                .map(|entry| Ok(entry?.path()))
                .collect::<std::io::Result<Vec<_>>>()
        });
        let mut paths = listed
            .map_err(|error| self.faults.push(Error::new(error).in_file(folder)))
            .unwrap_or_default();
        paths.retain(|path| {
            !path
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "target")
        });
        paths.sort();
        for path in paths {
            if !path.is_dir() {
                self.file(&path, false);
            } else if depth < MAX_DEPTH && !path.is_symlink() {
                self.folder(&path, depth + 1);
            }
        }
    }

    /// A file of no known kind is a fault only if it `was_named`.
    fn file(&mut self, path: &Path, was_named: bool) {
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is = |extensions: &[&str]| extensions.contains(&extension.as_str());
        let name = self
            .root
            .as_ref()
            .and_then(|root| path.strip_prefix(root).ok())
            .unwrap_or(path);
        let outcome = match () {
            () if !path.exists() => Err(Error::new("no such file or folder")),
            () if tilestone::internal::is_save(path)
                || is(&["world"])
                    && !tilestone::internal::is_recording(path)
                    && !Self::is_json(path) =>
            {
                Session::read_save(path, &mut self.resources).map(drop)
            }
            () if tilestone::internal::is_recording(path) || is(&["rec"]) => {
                run_recording(path).and_then(|(_, divergence)| divergence.map_or(Ok(()), Err))
            }
            () if is(Texture2D::EXTENSIONS) => load::<Texture2D>(&mut self.resources, name),
            () if is(Font::EXTENSIONS) => load::<Font>(&mut self.resources, name),
            () if is(Sound::EXTENSIONS) && is_in(path, "sounds") => {
                load::<Sound>(&mut self.resources, name)
            }
            () if is(Music::EXTENSIONS) => load::<Music>(&mut self.resources, name),
            () if is(Shader::EXTENSIONS) => self.shader(path, name),
            () if is(&["aseprite", "ase"]) => load::<Animation>(&mut self.resources, name),
            () if is(&["toml"]) => self.toml(path, name, was_named),
            () if is(&["map", "ldtk", "ldtkl"]) && (was_named || is(&["map"]))
                || is(&["world"]) && was_named =>
            {
                load::<GameMap>(&mut self.resources, name)
            }
            () if is(TiledFile::EXTENSIONS)
                && (was_named || extension != "json" || is_in(path, "maps")) =>
            {
                let file = self.resources.load::<TiledFile>(name);
                file.map(|file| self.resources[file].warnings.iter().for_each(warn))
            }
            () if is(&["input", "script"]) => Script::open(path).map(drop),
            () if was_named => self.unknown(path),
            () => return,
        };
        if outcome.is_ok() && (is(GameMap::EXTENSIONS) || was_named && extension.is_empty()) {
            self.map_in_play(path, name);
        }
        self.count += 1;
        self.faults
            .extend(outcome.err().map(|error| error.in_file(path)));
    }

    /// Tiled's worlds end in `.world` too.
    fn is_json(path: &Path) -> bool {
        let mut strict = ResourceManager::new(Content::new());
        strict
            .load::<Start>(path)
            .is_ok_and(|start| strict[start].0 == Some('{'))
    }

    /// A picture, a map and a script can have any name.
    fn unknown(&mut self, path: &Path) -> Result<()> {
        let mut strict = ResourceManager::new(self.resources.content().clone());
        let start = strict.load::<Start>(path).map(|start| strict[start].0)?;
        match start {
            _ if strict.load::<Texture2D>(path).is_ok() => Ok(()),
            None => Err(Error::new(
                "this is no file that Tilestone reads, or it is empty or damaged",
            )),
            Some(first) if first.is_ascii_alphanumeric() => Script::open(path).map(drop),
            // Both a script's comment and a map's row may start with `#`.
            Some(_) => Script::open(path)
                .ok()
                .filter(|script| script.ticks() > 0)
                .map_or_else(|| strict.load::<GameMap>(path).map(drop), |_| Ok(())),
        }
    }

    fn shader(&mut self, path: &Path, name: &Path) -> Result<()> {
        let hooks = self.hooks.get_or_insert_default();
        let handle = self.resources.load::<Shader>(name)?;
        let (shader, core) = (
            &self.resources[handle],
            core_shader_files().find(|core| {
                path.file_name()
                    .zip(core.file_name())
                    .is_some_and(|(own, core)| own.eq_ignore_ascii_case(core))
            }),
        );
        let stands_for = core.or(tilestone::internal::defines(shader, "shade")
            .then_some(Path::new("shaders/shade.glsl")));
        match stands_for {
            Some(core) if core.as_os_str().eq_ignore_ascii_case(name) => Ok(()),
            // From anywhere else, it is tried in the place that it is meant for.
            Some(core) => {
                let content = self.resources.sources(handle).into_iter().skip(1).fold(
                    Content::built_in(),
                    |content, (name, bytes)| {
                        content.file(
                            Path::new("shaders").join(name.file_name().unwrap_or_default()),
                            bytes,
                        )
                    },
                );
                let mut resources = ResourceManager::new(content.file(core, std::fs::read(path)?));
                let compiled = SpriteRenderer::new(&mut resources)?.check_shaders(&resources, &[]);
                compiled
                    .map_err(|error| Error::new(error.cause()).at_line(error.line().unwrap_or(1)))
            }
            None if tilestone::internal::defines(shader, "material")
                || tilestone::internal::defines(shader, "effect")
                || is_in(path, "effects") =>
            {
                hooks.push(handle);
                Ok(())
            }
            // A file of helpers is compiled as part of whatever includes it.
            None => Ok(()),
        }
    }

    /// Its place or its name says what it is; failing that, what it holds.
    fn toml(&mut self, path: &Path, name: &Path, was_named: bool) -> Result<()> {
        type Load = fn(&mut ResourceManager, &Path) -> Result<()>;
        let kinds: [(&str, Load); 6] = [
            ("movement", load::<Movement>),
            ("keys", load_audited::<Bindings, KeyAudit>),
            ("blocks", load_audited::<BlockSet, BlockAudit>),
            ("items", load_audited::<Items, ItemAudit>),
            ("animations", load_audited::<Animation, AnimationAudit>),
            ("settings", load::<Settings>),
        ];
        let is_called = |kind: &str| {
            is_in(path, kind)
                || path
                    .file_stem()
                    .is_some_and(|stem| stem.eq_ignore_ascii_case(kind))
        };
        self.has_blocks |= is_in(path, "blocks");
        if let Some((_, load)) = kinds.iter().find(|(kind, _)| is_called(kind)) {
            return load(&mut self.resources, name);
        }
        let mut strict = ResourceManager::new(self.resources.content().clone());
        let errors: Option<Vec<Error>> = kinds[..5]
            .iter()
            .map(|(_, load)| load(&mut strict, name).err())
            .collect();
        // The kind that got furthest is the likeliest.
        errors
            .filter(|_| was_named)
            .and_then(|errors| errors.into_iter().rev().max_by_key(Error::line))
            .map_or(Ok(()), Err)
    }

    fn finish(mut self) -> Vec<Error> {
        if let Some(hooks) = &self.hooks {
            let compiled = SpriteRenderer::new(&mut self.resources)
                .and_then(|mut renderer| renderer.check_shaders(&self.resources, hooks));
            self.faults.extend(compiled.err());
        }
        [self.resources.errors(), self.faults].concat()
    }
}

/// The first character of a text file that is not blank or in a `#` comment with words; `None` if it is not text.
struct Start(Option<char>);

impl Asset for Start {
    fn load(name: &Path, loader: &mut Loader<'_>) -> Result<Self> {
        let text = loader.read_text(name)?;
        let is_comment = |line: &&str| {
            line.starts_with('#') && line.contains(' ') && line.contains(char::is_alphabetic)
        };
        let first = text
            .lines()
            .map(str::trim)
            .filter(|line| !is_comment(line))
            .find_map(|line| line.chars().next());
        Ok(Self(first.filter(|_| !text.contains('\0'))))
    }
}

fn is_in(path: &Path, folder: &str) -> bool {
    path.parent()
        .and_then(Path::file_name)
        .is_some_and(|own| own.eq_ignore_ascii_case(folder))
}

fn load<T: Asset>(resources: &mut ResourceManager, name: &Path) -> Result<()> {
    resources.load::<T>(name).map(drop)
}

fn load_audited<T: Asset, Audit: Asset>(
    resources: &mut ResourceManager,
    name: &Path,
) -> Result<()> {
    load::<T>(resources, name)?;
    load::<Audit>(resources, name)
}
