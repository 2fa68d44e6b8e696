"""join_sheet.py FOLDER OUT.png: puts the pictures that pose_sheet drew on one sheet."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SIDE, COLUMNS = 200, 8

pictures = sorted(Path(sys.argv[1]).glob("*.png"))
sheet = Image.new("RGB", (COLUMNS * SIDE, len(pictures) // COLUMNS * SIDE))
font = ImageFont.truetype("OpenSans-Regular.ttf", 15)
for index, path in enumerate(pictures):
    picture = Image.open(path)
    corner = index % COLUMNS * SIDE, index // COLUMNS * SIDE
    one_eye = picture.crop((0, 0, picture.height, picture.height))
    sheet.paste(one_eye.resize((SIDE - 2, SIDE - 2), Image.LANCZOS), corner)
    if index % 2 == 0:
        ImageDraw.Draw(sheet).text((corner[0] + 5, corner[1] + SIDE - 25), path.stem[4:], "white", font, stroke_width=2,
                                   stroke_fill="#303030")
sheet.quantize(255, Image.FASTOCTREE).save(sys.argv[2], optimize=True)
