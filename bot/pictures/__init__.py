"""Descriptions of pictures in, PNG out. `draw` is for the worker: the bot itself never loads Pillow."""

from bot.pictures.values import Bracket, Chart, Curve, Picture, Plot


def draw(picture: Picture) -> bytes:
    from bot.pictures import bracket, chart, curve, plot

    match picture.subject:
        case Chart():
            canvas = chart.draw(picture.subject)
        case Plot():
            canvas = plot.draw(picture.subject)
        case Curve():
            canvas = curve.draw(picture.subject)
        case Bracket():
            canvas = bracket.draw(picture.subject)
    return canvas.finish(picture.title, picture.subtitle, picture.notes)
