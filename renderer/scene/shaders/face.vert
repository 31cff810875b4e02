uniform float grid;
// How strongly selected objects and faces are tinted.
uniform vec2 tints;

const float FULL_BRIGHTNESS = 200.0;
const int UNLIT = 64;

layout(location = 3) in vec2 texel;

// Texel coordinates, then the place on the grid.
out vec4 coordinates;
// Layer units per texel, array and layer, and brightness, which is negative for a face with a lightmap.
flat out vec4 surface;
// The entry's colour, and the strength of the selection's tint.
flat out vec4 paint;
flat out int style;
#ifdef DENSITY
out vec3 place;
#endif
#ifdef LIT
uniform vec2 luxelSize;
// A position in the atlas, in luxels. A face without a lightmap has one of the codes below, and a brightness.
layout(location = 4) in vec2 luxel;
// With antialiasing, a pixel's centre may lie outside the face, and so in another face's luxels.
centroid out vec2 atlasPosition;

const float FULLBRIGHT_CODE = -2.0;
const float SKY_CODE = -3.0;
const float TOOL_CODE = -4.0;
const int NOT_DRAWN = 16;
const float PLAIN = -2.0;
// The highest bit of the style.
const int SKY = 128;
#endif

void main() {
  vec3 world = worldPosition();
  vec4 entry = tableEntry();
  style = int(look.w);
  int axis = style & 3;
  coordinates = vec4(texel, (axis == 0 ? world.yz : axis == 1 ? world.xz : world.xy) / grid);
  // The sky has no grid: all of it lies halfway between two lines.
  if ((style & UNLIT) != 0) coordinates.zw = vec2(0.5);
  surface = vec4(entry.xyz, look.z / FULL_BRIGHTNESS);
  paint = vec4(colourOf(entry), state == SELECTED_OBJECT ? tints.x : state == SELECTED_FACE ? tints.y : 0.0);
#ifdef DENSITY
  place = world - eye;
#endif
#ifdef LIT
  atlasPosition = luxel * luxelSize;
  surface.w = luxel.x >= 0.0 ? -1.0 : luxel.y * (luxel.x == FULLBRIGHT_CODE ? 1.0 : surface.w);
  if (luxel.x == SKY_CODE) {
    style = SKY;
    surface.w = entry.z < 0.0 ? 0.0 : luxel.y;
    // This selects the smallest mipmap, which is the image's mean.
    coordinates.xy *= 4096.0;
  }
  if (luxel.x == TOOL_CODE) style |= NOT_DRAWN;
  // Halfway between two grid lines.
  if (entry.z == PLAIN) coordinates.zw = vec2(0.5);
#endif
  gl_Position = state == HIDDEN ? NOWHERE : projection * vec4(world - eye, 1.0);
}
