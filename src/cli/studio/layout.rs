//! t-SNE with equal affinities among nearest neighbours: they attract, and all points repel.

use crate::math::Random;

type Point = [f32; 2];

/// Steps, and how many times too strong the attraction is in them. The first lets clusters form.
const PHASES: [(usize, f32); 2] = [(80, 8.0), (220, 1.0)];
const MOMENTUM: f32 = 0.8;
const MAX_STEP: f32 = 5.0;
const START_SCALE: f32 = 0.01;
/// The least gap between points, as a share of the one that an even spread would leave.
const GAP_SHARE: f32 = 0.4;
const MAX_GAP: f32 = 0.025;
const PARTING_ROUNDS: usize = 30;

/// Moves the points from a rough start, and returns them within the unit square.
pub fn arrange(start: Vec<Point>, neighbours: &[Vec<u32>]) -> Vec<Point> {
    // Points that start in one spot would never part.
    let mut random = Random::new(0);
    let mut shaken = |value: f32| (value + 0.01 * (random.unit() as f32 - 0.5)) * START_SCALE;
    let mut points: Vec<Point> = start.into_iter().map(|point| point.map(&mut shaken)).collect();
    let mut speeds = vec![[0.0; 2]; points.len()];
    for (steps, exaggeration) in PHASES {
        let rate = points.len() as f32 / exaggeration / 2.0;
        for _ in 0..steps {
            let forces = forces(&points, neighbours, exaggeration);
            let moving = points.as_flattened_mut().iter_mut().zip(speeds.as_flattened_mut());
            for ((value, speed), force) in moving.zip(forces.as_flattened()) {
                *speed = (MOMENTUM * *speed + rate * force).clamp(-MAX_STEP, MAX_STEP);
                *value += *speed;
            }
        }
    }
    fit_square(&mut points);
    part(&mut points);
    fit_square(&mut points);
    points
}

fn fit_square(points: &mut [Point]) {
    for axis in 0..2 {
        let values = || points.iter().map(|point| point[axis]);
        let (low, high) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max));
        points
            .iter_mut()
            .for_each(|point| point[axis] = (point[axis] - low) / (high - low).max(f32::EPSILON));
    }
}

/// Points that are all each other's neighbours end in one spot, where only one could be seen or chosen.
fn part(points: &mut [Point]) {
    let gap = (GAP_SHARE / (points.len() as f32).sqrt()).min(MAX_GAP);
    for _ in 0..PARTING_ROUNDS {
        for index in 0..points.len() {
            for other in 0..index {
                let ([x, y], _) = between(points[index], points[other]);
                if x * x + y * y >= gap * gap {
                    continue;
                }
                let length = (x * x + y * y).sqrt();
                let (way, length) =
                    if length > f32::EPSILON { ([x, y], length) } else { ([gap / 2.0, 0.0], gap / 2.0) };
                let strength = (gap - length) / length / 2.0;
                push(&mut points[index], way, strength);
                push(&mut points[other], way, -strength);
            }
        }
    }
}

fn forces(points: &[Point], neighbours: &[Vec<u32>], exaggeration: f32) -> Vec<Point> {
    let (mut forces, mut total) = (vec![[0.0; 2]; points.len()], 0.0);
    for (index, &point) in points.iter().enumerate() {
        let (mut own, mut sum) = ([0.0; 2], 0.0);
        for (&other, force) in points[..index].iter().zip(&mut forces) {
            let (away, nearness) = between(point, other);
            push(&mut own, away, nearness * nearness);
            push(force, away, -nearness * nearness);
            sum += nearness;
        }
        forces[index] = own;
        total += 2.0 * sum;
    }
    forces.as_flattened_mut().iter_mut().for_each(|force| *force /= total);

    let affinity = exaggeration / (2 * neighbours.iter().map(Vec::len).sum::<usize>()) as f32;
    for (index, others) in neighbours.iter().enumerate() {
        for &other in others {
            let (away, nearness) = between(points[index], points[other as usize]);
            push(&mut forces[index], away, -affinity * nearness);
            push(&mut forces[other as usize], away, affinity * nearness);
        }
    }
    forces
}

/// The way from `other` to `point`, and Student's kernel of its length.
fn between(point: Point, other: Point) -> (Point, f32) {
    let [x, y] = [point[0] - other[0], point[1] - other[1]];
    ([x, y], 1.0 / (1.0 + x * x + y * y))
}

fn push(force: &mut Point, way: Point, strength: f32) {
    *force = [force[0] + way[0] * strength, force[1] + way[1] * strength];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_that_start_in_one_spot_end_apart() {
        let group = |point: usize| point % 4;
        let others = |own: usize| (0..40).filter(move |&other| other != own);
        let mates =
            |own| others(own).filter(|&other| group(other) == group(own)).map(|other| other as u32).collect();
        let points = arrange(vec![[0.0; 2]; 40], &(0..40).map(mates).collect::<Vec<_>>());
        assert!(points.as_flattened().iter().all(|value| (0.0..=1.0).contains(value)));
        for own in 0..40 {
            let nearness = |&other: &usize| between(points[own], points[other]).1;
            let nearest = others(own).max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap();
            assert_eq!(group(nearest), group(own));
            let ([x, y], _) = between(points[own], points[nearest]);
            assert!(x.hypot(y) > MAX_GAP / 2.0);
        }
    }
}
