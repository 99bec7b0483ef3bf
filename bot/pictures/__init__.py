"""Descriptions of pictures in, PNG out. `draw` is for the worker: the bot itself never loads Pillow."""

from bot.pictures.values import Bracket, Chart, Picture, Plot


def draw(picture: Picture) -> bytes:
    from bot.pictures import bracket, chart, plot

    match picture.subject:
        case Chart():
            canvas = chart.draw(picture.subject)
        case Plot():
            canvas = plot.draw(picture.subject)
        case Bracket():
            canvas = bracket.draw(picture.subject)
    return canvas.finish(picture.title, picture.subtitle, picture.notes)
