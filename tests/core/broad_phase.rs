//! The broad phase against testing every body.

use tilestone::physics::{Body, BroadPhase, Shape, is_colliding_aabb};
use tilestone::{Random, Rect, vec2};

/// Boxes of very mixed sizes, with some on a grid, some far away and some that are no boxes at all.
fn rect(random: &mut Random, spread: f64) -> Rect {
    let size = [0.0, 3.0, 12.0, 12.0, 60.0, 900.0][random.int(0..6) as usize];
    let rect = Rect::new(
        random.float(-spread..spread),
        random.float(-spread..spread),
        random.float(0.0..size),
        random.float(0.0..size),
    );
    match random.int(0..40) {
        0 => rect.shifted(vec2(1e13, -1e13)),
        1 => Rect {
            size: vec2(f64::NAN, -1.0),
            ..rect
        },
        2 => Rect::new(-1e200, rect.top(), 2e200, 1.0),
        3..15 => Rect {
            position: (rect.position / 16.0).map(f64::round) * 16.0,
            size: vec2(16.0, 16.0),
        },
        _ => rect,
    }
}

/// What a `Body` is built from.
struct TestBody {
    rect: Rect,
    layers: u32,
    collides_with: u32,
}

impl TestBody {
    fn at_random(random: &mut Random, spread: f64) -> Self {
        Self {
            rect: rect(random, spread),
            layers: random.int(1..8) as u32,
            collides_with: random.int(1..8) as u32,
        }
    }

    fn to_body(&self) -> Body {
        Body::new(self.rect)
            .layers(self.layers)
            .collides_with(self.collides_with)
    }

    fn pairs_with(&self, other: &Self) -> bool {
        self.layers & other.collides_with != 0
            && other.layers & self.collides_with != 0
            && is_colliding_aabb(self.rect, other.rect)
    }
}

fn pairs_by_brute_force(bodies: &[TestBody]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for (a, first) in bodies.iter().enumerate() {
        for (b, second) in bodies.iter().enumerate().skip(a + 1) {
            if first.pairs_with(second) {
                pairs.push((a, b));
            }
        }
    }
    pairs
}

#[test]
fn pairs_regions_and_rays_agree_with_brute_force() {
    let mut random = Random::new(1);
    let mut broad = BroadPhase::new();
    for count in [0, 1, 2, 50, 1500, 700, 3] {
        for spread in [0.0, 200.0, 5000.0] {
            let bodies: Vec<TestBody> = (0..count)
                .map(|_| TestBody::at_random(&mut random, spread))
                .collect();
            broad.rebuild(bodies.iter().map(TestBody::to_body));

            let mut pairs = Vec::new();
            broad.pairs(|a, b| pairs.push((a, b)));
            pairs.sort();
            assert!(
                pairs == pairs_by_brute_force(&bodies),
                "{count} in {spread}"
            );

            let on_layer = || (0..count).filter(|&index| bodies[index].layers & 2 != 0);
            for _ in 0..20 {
                let region = rect(&mut random, spread);
                let mut found = Vec::new();
                broad.region(region, 2, |index| found.push(index));
                found.sort();
                let inside =
                    on_layer().filter(|&index| is_colliding_aabb(bodies[index].rect, region));
                assert_eq!(found, inside.collect::<Vec<_>>());

                let origin = region.position;
                let reach = vec2(random.float(-3000.0..3000.0), random.float(-3000.0..3000.0));
                let hits = on_layer().filter_map(|index| {
                    let hit = Shape::from(bodies[index].rect).raycast(origin, reach)?;
                    Some((index, hit))
                });
                let first = hits.min_by(|(_, a), (_, b)| a.time.partial_cmp(&b.time).unwrap());
                assert_eq!(broad.raycast(origin, reach, 2), first);
            }
        }
    }
}

#[test]
fn far_apart_clusters_agree_with_brute_force_and_their_order_depends_on_the_bodies_alone() {
    let mut reused = BroadPhase::new();
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let apart = [vec2(1e8, 0.0), vec2(0.0, -1e8), vec2(-3e11, 1e9)][seed as usize % 3];
        let clusters = 2 + seed as usize / 3;
        let rects: Vec<Rect> = (0..1500)
            .map(|index| rect(&mut random, 900.0).shifted(apart * (index % clusters) as f64))
            .collect();
        let mut broad = BroadPhase::new();
        broad.rebuild(rects.iter().copied());
        reused.rebuild(rects.iter().copied());
        let [mut pairs, again] = [&broad, &reused].map(|broad| {
            let mut pairs = Vec::new();
            broad.pairs(|a, b| pairs.push((a, b)));
            pairs
        });
        assert!(pairs == again, "seed {seed}");
        pairs.sort();
        let all_pairs = (0..rects.len()).flat_map(|a| (a + 1..rects.len()).map(move |b| (a, b)));
        assert!(
            all_pairs
                .filter(|&(a, b)| is_colliding_aabb(rects[a], rects[b]))
                .eq(pairs),
            "seed {seed}"
        );

        for _ in 0..20 {
            let region =
                rect(&mut random, 1500.0).shifted(apart * f64::from(random.int(0..4)) / 2.0);
            let mut found = Vec::new();
            broad.region(region, 1, |index| found.push(index));
            found.sort();
            assert!(
                (0..rects.len())
                    .filter(|&index| is_colliding_aabb(rects[index], region))
                    .eq(found),
                "seed {seed}"
            );

            let [origin, aim] =
                [(); 2].map(|()| vec2(random.float(-900.0..900.0), random.float(-900.0..900.0)));
            let reach = aim + apart * f64::from(random.int(0..2)) - origin;
            let hits = (0..).zip(&rects).filter_map(|(index, &rect)| {
                Some((index, Shape::from(rect).raycast(origin, reach)?))
            });
            assert_eq!(
                broad.raycast(origin, reach, 1),
                hits.min_by(|a, b| a.1.time.partial_cmp(&b.1.time).unwrap()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_order_of_pairs_depends_on_the_bodies_alone() {
    let mut random = Random::new(2);
    let [before, bodies] = [(); 2].map(|()| {
        (0..2000)
            .map(|_| rect(&mut random, 900.0))
            .collect::<Vec<_>>()
    });
    let orders = [Vec::new(), before].map(|before| {
        let mut broad = BroadPhase::new();
        let mut pairs = Vec::new();
        broad.rebuild(before);
        broad.rebuild(bodies.iter().copied());
        broad.pairs(|a, b| pairs.push((a, b)));
        pairs
    });
    assert!(orders[0].len() > 1000 && orders[0] == orders[1]);
}
