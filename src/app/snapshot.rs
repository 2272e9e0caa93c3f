//! Compares a frame with a stored picture.

use std::path::Path;

use crate::base::disk::{MAX_FILE_BYTES, read_limited};
use crate::base::{Color, Error, Image, Result};

const UPDATE_VARIABLE: &str = "TILESTONE_UPDATE";
const TOLERANCE: u8 = 2;

pub(super) fn is_updating() -> bool {
    std::env::var_os(UPDATE_VARIABLE).is_some_and(|value| !value.is_empty() && value != "0")
}

/// Compares `actual` with the picture at `path`, or with `update` writes it there.
pub(super) fn check(actual: &Image, path: &Path, update: bool) -> Result<()> {
    let actual_path = path.with_extension("actual.png");
    let diff_path = path.with_extension("diff.png");
    // What an earlier miss left behind would mislead.
    for stale in [&actual_path, &diff_path] {
        let _ = std::fs::remove_file(stale);
    }
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| Error::new(error).in_file(path))?;
    }
    if update {
        return actual.save(path);
    }
    let fault = match read_picture(path) {
        Err(error) => error.to_string(),
        Ok(expected) => {
            let (diff, wrong) = difference(&expected, actual);
            if wrong == 0 {
                return Ok(());
            }
            diff.save(&diff_path)?;
            format!(
                "{wrong} pixels differ, shown red in {}",
                diff_path.display()
            )
        }
    };
    actual.save(&actual_path)?;
    let advice = format!(
        "If {} is right, run again with {UPDATE_VARIABLE}=1",
        actual_path.display()
    );
    Err(Error::new(format!("{fault}. {advice}")).in_file(path))
}

fn read_picture(path: &Path) -> Result<Image> {
    Image::decode(&read_limited(path, MAX_FILE_BYTES)?)
}

/// The expected picture, dimmed, with each wrong pixel red; and how many those are.
fn difference(expected: &Image, actual: &Image) -> (Image, usize) {
    let width = expected.width().max(actual.width());
    let height = expected.height().max(actual.height());
    let mut wrong = 0;
    let diff = Image::from_fn(width, height, |x, y| {
        let expected = expected.get(x as i32, y as i32);
        if is_near(expected, actual.get(x as i32, y as i32)) {
            expected.mixed(Color::BLACK, 0.7)
        } else {
            wrong += 1;
            Color::rgb(255, 0, 0)
        }
    });
    (diff, wrong)
}

fn is_near(expected: Color, actual: Color) -> bool {
    let expected: [u8; 4] = expected.into();
    let actual: [u8; 4] = actual.into();
    (0..4).all(|channel| expected[channel].abs_diff(actual[channel]) <= TOLERANCE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_is_drawn_and_an_update_mends_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/frame.png");
        let diff = folder.path().join("new/frame.diff.png");
        let mut frame = Image::new(4, 4, Color::WHITE);
        assert!(
            check(&frame, &path, false)
                .unwrap_err()
                .cause()
                .contains("TILESTONE_UPDATE=1")
        );
        check(&frame, &path, true).unwrap();
        check(&frame, &path, false).unwrap();

        frame.set(1, 2, Color::BLACK);
        assert!(
            check(&frame, &path, false)
                .unwrap_err()
                .cause()
                .starts_with("1 pixels differ")
        );
        assert_eq!(
            Image::decode(&std::fs::read(&diff).unwrap())
                .unwrap()
                .get(1, 2),
            Color::rgb(255, 0, 0)
        );
        check(&frame, &path, true).unwrap();
        assert!(check(&frame, &path, false).is_ok() && !diff.exists());
    }
}
