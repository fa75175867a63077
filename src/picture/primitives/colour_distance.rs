//! How different two colours look, with full colour vision and without.

use glam::{Mat3, Vec3};

pub type Rgb = [u8; 3];

/// From linear RGB to what is seen without red cones, and without green ones: Machado, Oliveira and
/// Fernandes (2009), at full severity.
const WITHOUT_RED: [[f32; 3]; 3] = [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
const WITHOUT_GREEN: [[f32; 3]; 3] = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
/// The two steps of Björn Ottosson's Oklab, in which equal distances look equally far.
const TO_CONES: [[f32; 3]; 3] =
    [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
const TO_OKLAB: [[f32; 3]; 3] =
    [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];

/// From black to white is 1.
pub fn distance(a: Rgb, b: Rgb) -> f32 {
    oklab(linear(a)).distance(oklab(linear(b)))
}

/// For whichever kind of red-green colour blindness makes the two most alike.
pub fn colour_blind_distance(a: Rgb, b: Rgb) -> f32 {
    let seen_by = |eye| oklab(apply(eye, linear(a))).distance(oklab(apply(eye, linear(b))));
    seen_by(WITHOUT_RED).min(seen_by(WITHOUT_GREEN))
}

/// Undoes the sRGB curve.
fn linear(rgb: Rgb) -> Vec3 {
    Vec3::from_array(rgb.map(|part| {
        let share = f32::from(part) / 255.0;
        if share > 0.04045 { ((share + 0.055) / 1.055).powf(2.4) } else { share / 12.92 }
    }))
}

fn oklab(linear: Vec3) -> Vec3 {
    let cones = apply(TO_CONES, linear.max(Vec3::ZERO));
    apply(TO_OKLAB, cones.powf(1.0 / 3.0))
}

fn apply(rows: [[f32; 3]; 3], colour: Vec3) -> Vec3 {
    Mat3::from_cols_array_2d(&rows).transpose() * colour
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_and_white_are_one_apart_for_everyone() {
        assert!((distance([0; 3], [255; 3]) - 1.0).abs() < 0.01);
        assert!((colour_blind_distance([0; 3], [255; 3]) - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_red_and_a_green_of_like_brightness_differ_only_with_full_colour_vision() {
        let red = [200, 60, 30];
        let green = [90, 130, 30];
        assert!(distance(red, green) > 0.2);
        assert!(colour_blind_distance(red, green) < 0.05);
    }
}
