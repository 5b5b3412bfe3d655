// One picture on a page of its own size.
#import "style.typ": data, drawn, fonts
#set document(title: data.title)
#set page(width: auto, height: auto, margin: data.cell * 0.25mm, fill: white)
#set text(font: fonts)
#drawn(data.figure, data.cell * 1mm)
