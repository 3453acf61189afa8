//! Colours and type.

use std::sync::{Arc, LazyLock};

use egui::style::ScrollStyle;
use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, vec2};
use viewscreen_engine::Resource;

pub(crate) const GROUND: Color32 = Color32::from_rgb(6, 8, 14);
pub(crate) const SPACE: Color32 = Color32::from_rgb(10, 13, 24);
pub(crate) const PANEL: Color32 = Color32::from_rgb(22, 24, 38);
pub(crate) const RAISED: Color32 = Color32::from_rgb(39, 41, 62);
pub(crate) const LINE: Color32 = Color32::from_rgb(66, 69, 99);
pub(crate) const TEXT: Color32 = Color32::from_rgb(246, 238, 224);
pub(crate) const DIM: Color32 = Color32::from_rgb(168, 169, 192);
pub(crate) const AMBER: Color32 = Color32::from_rgb(255, 180, 84);
pub(crate) const PEACH: Color32 = Color32::from_rgb(255, 150, 118);
pub(crate) const LILAC: Color32 = Color32::from_rgb(192, 166, 245);
pub(crate) const SKY: Color32 = Color32::from_rgb(128, 188, 255);
pub(crate) const GOOD: Color32 = Color32::from_rgb(120, 220, 162);
pub(crate) const BAD: Color32 = Color32::from_rgb(255, 118, 118);
pub(crate) const BORG: Color32 = Color32::from_rgb(84, 255, 170);

/// The height of anything that is pressed, in points.
pub(crate) const TOUCH: f32 = 36.0;
pub(crate) const GAP: f32 = 6.0;
pub(crate) const ROUND: u8 = 14;

static DISPLAY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("display".into()));

/// The condensed face, for headings, buttons and numbers.
pub(crate) fn display(size: f32) -> FontId {
    FontId::new(size.round(), DISPLAY.clone())
}

pub(crate) fn body(size: f32) -> FontId {
    FontId::proportional(size.round())
}

pub(crate) fn resource_colour(resource: Resource) -> Color32 {
    match resource {
        Resource::Production => Color32::from_rgb(255, 122, 102),
        Resource::Research => Color32::from_rgb(104, 182, 255),
        Resource::Culture => Color32::from_rgb(255, 218, 96),
    }
}

/// `ground` with a share of `colour` mixed in.
pub(crate) fn tint(ground: Color32, colour: Color32, share: f32) -> Color32 {
    ground.lerp_to_gamma(colour, share)
}

/// Dark or light, whichever reads better on `fill`.
pub(crate) fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.4 { GROUND } else { TEXT }
}

pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, body(14.0)),
            (TextStyle::Body, body(16.0)),
            (TextStyle::Monospace, FontId::monospace(14.0)),
            (TextStyle::Button, display(18.0)),
            (TextStyle::Heading, display(26.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(GAP, GAP);
        style.spacing.button_padding = vec2(12.0, 6.0);
        style.spacing.interact_size = vec2(TOUCH, 20.0);
        style.spacing.scroll = ScrollStyle {
            // The handle is the only sign that there is more below.
            foreground_color: true,
            floating_width: 4.0,
            floating_allocated_width: 8.0,
            dormant_handle_opacity: 0.4,
            active_handle_opacity: 0.55,
            interact_handle_opacity: 0.8,
            ..ScrollStyle::thin()
        };
        style.interaction.selectable_labels = false;
        colour(&mut style.visuals);
    });
}

fn fonts() -> FontDefinitions {
    let faces: [(FontFamily, &str, &[u8]); 2] = [
        (FontFamily::Proportional, "Barlow", include_bytes!("../../../../assets/fonts/Barlow-Medium.ttf")),
        (
            DISPLAY.clone(),
            "Barlow Condensed",
            include_bytes!("../../../../assets/fonts/BarlowCondensed-SemiBold.ttf"),
        ),
    ];
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Monospace).cloned().unwrap_or_default();
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, std::iter::once(name.to_owned()).chain(fallbacks.clone()).collect());
    }
    fonts
}

fn colour(visuals: &mut egui::Visuals) {
    visuals.panel_fill = GROUND;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.window_corner_radius = ROUND.into();
    visuals.menu_corner_radius = 10.into();
    visuals.extreme_bg_color = GROUND;
    visuals.faint_bg_color = RAISED;
    visuals.weak_text_color = Some(DIM);
    visuals.selection.bg_fill = tint(PANEL, AMBER, 0.4);
    visuals.selection.stroke = Stroke::new(2.0, AMBER);
    visuals.text_cursor.stroke = Stroke::new(2.0, AMBER);
    // A blinking cursor would repaint the window for as long as a field has the focus.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, LINE),
        (&mut widgets.active, tint(RAISED, AMBER, 0.4)),
        (&mut widgets.open, LINE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.bg_stroke = Stroke::new(1.0, LINE);
        widget.fg_stroke = Stroke::new(1.5, TEXT);
        widget.corner_radius = 10.into();
        widget.expansion = 0.0;
    }
}
