"""A picture of the game, encoded only when someone asks."""

import io
from typing import Literal

import numpy as np
import simplejpeg
from numpy.typing import NDArray

ImageFormat = Literal["jpeg", "png"]
Layout = Literal["RGB", "RGBX", "BGRX"]

JPEG_QUALITY = 85


class Frame:
    """Pixels as the game laid them out: rows of RGB, of RGBX, or of BGRX as X has them."""

    __slots__ = ("_encoded", "_layout", "_pixels")

    def __init__(self, pixels: NDArray[np.uint8], layout: Layout = "RGB") -> None:
        self._pixels = pixels
        self._layout = layout
        self._encoded: dict[ImageFormat, bytes] = {}

    @property
    def rgb(self) -> NDArray[np.uint8]:
        """Height by width by 3."""
        return self._pixels[:, :, 2::-1] if self._layout == "BGRX" else self._pixels[:, :, :3]

    def encode(self, image_format: ImageFormat = "jpeg") -> bytes:
        if image_format not in self._encoded:
            self._encoded[image_format] = self._jpeg() if image_format == "jpeg" else self._png()
        return self._encoded[image_format]

    def _jpeg(self) -> bytes:
        jpeg: bytes = simplejpeg.encode_jpeg(
            self._pixels, JPEG_QUALITY, self._layout, colorsubsampling="420", fastdct=True
        )
        return jpeg

    def _png(self) -> bytes:
        from PIL import Image

        file = io.BytesIO()
        Image.fromarray(self.rgb).save(file, "PNG", compress_level=1)
        return file.getvalue()
