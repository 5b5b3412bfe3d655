// An SVG logo, on its way to becoming a flat picture.
#import "style.typ": data, fonts
#set page(width: auto, height: auto, margin: 0pt, fill: white)
#set text(font: fonts)
#context {
  let size = measure(image(bytes(data), format: "svg"))
  let factor = calc.min(50mm / size.width, 20mm / size.height)
  image(bytes(data), format: "svg", width: size.width * factor, height: size.height * factor)
}
