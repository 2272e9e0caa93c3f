//! Masks against a loop over their pixels.

use tilestone::physics::{Circle, Mask, RotatedRect, Shape, is_colliding_masks};
use tilestone::{CellRange, DVec2, IVec2, Random, Rect, vec2};

use crate::cases;

/// A mask, and the pixels that it was made from.
fn mask(random: &mut Random) -> (Mask, Vec<IVec2>) {
    let width = [1, 7, 62, 63, 64, 65, 66, 127, 128, 129][random.int(0..10) as usize];
    let height = random.int(1..9);
    let density = [0.01, 0.1, 0.7][random.int(0..3) as usize];
    let mut pixels = Vec::new();
    for pixel in CellRange::new(0, 0, width, height).cells() {
        if random.chance(density) {
            pixels.push(pixel);
        }
    }
    (
        Mask::from_fn(width as u32, height as u32, |x, y| {
            pixels
                .binary_search_by_key(&(y as i32, x as i32), |pixel| (pixel.y, pixel.x))
                .is_ok()
        }),
        pixels,
    )
}

#[test]
fn overlap_first_pixel_and_area_agree_with_a_per_pixel_loop() {
    let mut random = Random::new(1);
    let mut overlaps = 0;
    let masks: Vec<_> = (0..300).map(|_| mask(&mut random)).collect();
    for _ in 0..cases(40_000) {
        let [(a, a_pixels), (b, b_pixels)] = [(); 2].map(|()| &masks[random.int(0..300) as usize]);
        let [at, other_at] = [(); 2].map(|()| vec2(random.int(-70..70), random.int(-5..5)));
        let is_in_b = |pixel: &IVec2| {
            b_pixels
                .binary_search_by_key(&(pixel.y - other_at.y, pixel.x - other_at.x), |own| {
                    (own.y, own.x)
                })
                .is_ok()
        };
        let shared: Vec<IVec2> = a_pixels
            .iter()
            .map(|pixel| pixel + at)
            .filter(is_in_b)
            .collect();
        let at = at.cast::<f64>().add_scalar(random.float(-0.5..0.5));
        let other_at = other_at.cast();
        assert_eq!(
            a.find_overlap(at, b, other_at),
            shared.first().map(|pixel| pixel.cast())
        );
        assert_eq!(a.overlap_area(at, b, other_at) as usize, shared.len());
        assert_eq!(is_colliding_masks(b, other_at, a, at), !shared.is_empty());
        overlaps += u64::from(!shared.is_empty());
    }
    assert!(overlaps > cases(40_000) / 20);
}

#[test]
fn convex_shapes_meet_a_mask_where_they_meet_one_of_its_pixels() {
    let mut random = Random::new(2);
    for _ in 0..600 {
        let (mask, pixels) = mask(&mut random);
        let center = vec2(random.float(-10.0..70.0), random.float(-15.0..20.0));
        let shape: Shape = match random.int(0..3) {
            0 => Circle::new(center, random.float(0.1..6.0)).into(),
            1 => RotatedRect::new(
                center,
                vec2(random.float(0.1..14.0), 0.4),
                random.float(0.0..3.0),
            )
            .into(),
            _ => center.into(),
        };
        let mask = Shape::Mask(mask, DVec2::zeros());
        let shift = vec2(random.float(-40.0..40.0), random.float(-30.0..30.0));
        let squares = || {
            pixels.iter().map(|pixel| {
                Shape::from(Rect {
                    position: pixel.cast(),
                    size: vec2(1.0, 1.0),
                })
            })
        };
        assert_eq!(
            mask.is_colliding(&shape),
            squares().any(|square| square.is_colliding(&shape))
        );
        let expected = squares()
            .filter_map(|square| shape.sweep(shift, &square))
            .map(|hit| hit.time)
            .reduce(f64::min);
        let found = shape.sweep(shift, &mask).map(|hit| hit.time);
        assert!(
            (found.unwrap_or(2.0) - expected.unwrap_or(2.0)).abs() < 1e-9,
            "{shape:?}: {found:?}, not {expected:?}"
        );
    }
}
