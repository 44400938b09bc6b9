"""The layer filters and effects that the window draws, with their parameters' defaults."""

from __future__ import annotations

from typing import TypeAlias

Default: TypeAlias = float | tuple[float, ...] | str

_WHITE, _BLACK = (1, 1, 1, 1), (0, 0, 0, 1)


def _distortion(scales: tuple[Default, Default], amounts: tuple[float, float], spread: float) -> dict[str, Default]:
    return {
        "g_Distort1Speed": 0.01, "g_Distort2Speed": 0.025, "g_Distort1Scale": scales[0], "g_Distort2Scale": scales[1],
        "g_Distort1Amount": amounts[0], "g_Distort2Amount": amounts[1], "g_ChromaSpreadAmount": spread,
        "g_CamOffsetScale": 1,
    }  # fmt: skip


# A string is the name of a sprite that comes with GameMaker.
DEFAULTS: dict[str, dict[str, Default]] = {
    "_filter_tintfilter": {"g_TintCol": _WHITE},
    "_filter_colourise": {"g_Intensity": 1, "g_TintCol": (1, 0.5, 0.2, 1)},
    "_filter_greyscale": {"g_Intensity": 1},
    "_filter_contrast": {"g_ContrastIntensity": 1, "g_ContrastBrightness": 1},
    "_filter_hue": {"g_HueShift": 0.5, "g_HueSaturation": 1},
    "_filter_posterise": {"g_ColourLevels": 4},
    "_filter_vignette": {
        "g_VignetteEdges": (0.5, 1.2), "g_VignetteSharpness": 2, "g_VignetteTexture": "_filter_vignette_texture",
    },
    "_filter_gradient": {
        "g_GradientColour1": (1, 0, 0, 1), "g_GradientColour2": (0, 0, 1, 1),
        "g_GradientPosition1": (0, 0), "g_GradientPosition2": (1, 1), "g_GradientMode": 0,
    },
    "_filter_pixelate": {"g_CellSize": 16},
    "_filter_edgedetect": {"g_Threshold": 0},
    "_filter_outline": {"g_OutlineColour": _WHITE, "g_OutlineRadius": 2, "g_OutlinePixelScale": 1},
    "_filter_hard_drop_shadow": {"g_DisplacementX": 10, "g_DisplacementY": 10, "g_Opacity": 0.5, "g_Colour": _BLACK},
    "_filter_large_blur": {"g_Radius": 10, "g_NoiseTexture": "_filter_large_blur_noise"},
    "_filter_linear_blur": {"g_LinearBlurVector": (32, 0), "g_NoiseTexture": "_filter_linear_blur_noise"},
    "_filter_zoom_blur": {
        "g_ZoomBlurCenter": (0.5, 0.5), "g_ZoomBlurIntensity": 0.5, "g_ZoomBlurFocusRadius": 0,
        "g_ZoomBlurTexture": "_filter_zoom_blur_noise",
    },
    "_filter_screenshake": {"g_Magnitude": 10, "g_ShakeSpeed": 0.25, "g_NoiseTexture": "_filter_screenshake_noise"},
    "_filter_heathaze": _distortion(((13.3, 1.3), (33.3, 3.3)), (2, 4), 0.5) | {
        "g_DistortTexture": "_filter_heathaze_noise_sprite",
    },
    "_filter_underwater": _distortion(((20, 2), (100, 10)), (3, 6), 1) | {
        "g_GlintCol": (0.1, 0.1, 0.1, 1), "g_TintCol": (0.5, 0.8, 1, 1), "g_AddCol": (0, 0.1, 0.2, 1),
        "g_DistortTexture": "_filter_underwater_noise_sprite",
    },
    "_effect_gaussian_blur": {"g_numDownsamples": 2, "g_numPasses": 2, "g_intensity": 1},
    "_effect_recursive_blur": {"g_RecursiveBlurRadius": 64, "g_RecursiveBlurQuality": 5, "g_RecursiveBlurGamma": 0},
    "_effect_glow": {
        "g_GlowRadius": 256, "g_GlowQuality": 5, "g_GlowIntensity": 0.5, "g_GlowGamma": 0, "g_GlowAlpha": 1,
    },
    "_effect_blend": {"g_Blend": 1},
}  # fmt: skip
# These have only the values that public rooms suggest. They are drawn with, but never given to a game.
GUESSED = ("_filter_posterise", "_filter_screenshake")
