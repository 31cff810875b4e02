// World, detail and brush entity outlines.
uniform vec3 outlineColours[3];
uniform vec3 selectionColour;
// Of unselected and of selected edges; 0 leaves them out.
uniform vec2 opacities;
// The distance at which unselected edges have faded away.
uniform float reach;
// In a 2D view, half its size in device pixels; else 0.
uniform vec2 halfSize;
// There, the device pixels by which the lines stand up and to the right.
uniform float aside;
// There, the position of the two bits of `state` that hold the fade level.
uniform int fadeShift;
uniform vec3 background;

const float OUTSIDE_FOCUS = 255.0;

flat out vec4 colour;
#ifndef SOLID
out float fade;
#endif

void main() {
  vec3 offset = worldPosition() - eye;
  int kind = (int(look.w) >> 2) & 3;
  bool isSelected = state == SELECTED_OBJECT;
  colour = isSelected
    ? vec4(selectionColour, opacities.y)
    : vec4(kind == 3 ? colourOf(tableEntry().xxxx) : outlineColours[min(kind, 2)], opacities.x);
  vec4 place = projection * vec4(offset, 1.0);
#ifndef SOLID
  fade = isSelected ? 1.0 : 2.0 - 2.0 * place.w / reach;
#endif
  if (halfSize.x > 0.0) {
    float fadeLevel = float((int(state) >> fadeShift) & 3);
    colour.rgb = mix(background, colour.rgb, 1.0 / (1.0 + 0.6 * fadeLevel));
    if (state == OUTSIDE_FOCUS) colour.a = 0.0;
    // On pixel centres, as the grid is. Depth decides which of two lines on one place is seen.
    place.xy = (floor(place.xy * halfSize + halfSize + 0.01) + 0.5 + aside) / halfSize - 1.0;
    place.z = isSelected ? -0.5 : 0.2 * fadeLevel - 0.04 * float(kind);
  }
  gl_Position = state == HIDDEN || colour.a == 0.0 ? NOWHERE : place;
}
