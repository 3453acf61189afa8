//! Cheap webcams in real rooms, as hard to read as the ray-traced tables.

use super::{Bar, Camera, Glare, Lamp};

impl Camera {
    /// A cheap webcam on a boom over a 36-inch mat. Successive seeds give a ceiling lamp, that lamp's glare on
    /// laminate, low sun from a window, a dim warm room, 720p, and a wide-angle lens.
    pub fn harsh(seed: u64) -> Self {
        let webcam = Self {
            height_mm: 1210.0,
            tilt_deg: 4.0,
            roll_deg: 1.5,
            barrel: 0.03,
            defocus_px: 0.8,
            sharpening: 1.0,
            noise: 0.5,
            electrons: Some(2500.0),
            chroma_blur_px: 1.4,
            flare: 0.01,
            exposure: 1.0,
            tint: [1.0, 0.99, 0.975],
            falloff: 0.18,
            lamp: Lamp { at_mm: [520.0, -380.0, 1550.0], radius_mm: 140.0, ambient: 0.3 },
            jpeg_quality: Some(80),
            seed,
            ..Self::default()
        };
        match seed % 6 {
            0 => webcam,
            1 => Self {
                lamp: Lamp { at_mm: [-120.0, -220.0, 1500.0], radius_mm: 150.0, ambient: 0.2 },
                glare: vec![Glare { centre_mm: [-55.0, -50.0], radius_mm: 120.0, strength: 0.45 }],
                ..webcam
            },
            2 => Self {
                lamp: Lamp { at_mm: [-17_000.0, -4000.0, 9500.0], radius_mm: 95.0, ambient: 0.22 },
                bars: vec![
                    Bar { centre_mm: [0.0, -130.0], turn_deg: 13.0, width_mm: 60.0 },
                    Bar { centre_mm: [130.0, 0.0], turn_deg: 90.0, width_mm: 110.0 },
                ],
                exposure: 1.08,
                ..webcam
            },
            3 => Self {
                lamp: Lamp { at_mm: [-850.0, -500.0, 900.0], radius_mm: 70.0, ambient: 0.25 },
                defocus_px: 1.0,
                electrons: Some(160.0),
                chroma_blur_px: 1.8,
                exposure: 0.95,
                tint: [1.0, 0.92, 0.83],
                lamp_at: [0.15, 0.1],
                falloff: 0.35,
                jpeg_quality: Some(70),
                ..webcam
            },
            4 => Self { resolution: [1280, 720], defocus_px: 0.7, jpeg_quality: Some(75), ..webcam },
            _ => Self {
                height_mm: 770.0,
                field_of_view_deg: 95.0,
                barrel: 0.25,
                defocus_px: 0.9,
                falloff: 0.3,
                ..webcam
            },
        }
    }
}
