precision highp float;

uniform vec3 eye;
uniform mat4 projection;
uniform mat4 selectionTransform;
uniform vec3 selectionColour;

// Equal at an icon's four vertices: its centre, its colour and atlas cell, and its state as in object.glsl.
in vec3 position;
in vec4 style;
in float state;

out vec2 uv;
flat out vec3 tint;
flat out vec3 outlineColour;

const float ATLAS_CELL_COUNT = 16.0;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  uv = vec2((style.w + corner.x) / ATLAS_CELL_COUNT, corner.y);
  tint = style.rgb / 255.0;
  outlineColour = state == 1.0 ? selectionColour : vec3(0.08);
  vec3 centre = (state == 1.0 ? (selectionTransform * vec4(position, 1.0)).xyz : position) - eye;
  mat4 rows = transpose(projection);
  vec2 offset = (corner - 0.5) * ICON_SIZE;
  vec3 vertex = centre + offset.x * normalize(rows[0].xyz) - offset.y * normalize(rows[1].xyz);
  // Scaling towards the eye keeps the image, and keeps a wall just behind the icon from cutting it.
  float share = 1.0 - ICON_SIZE * 0.4 / length(centre);
  gl_Position = state == 3.0 || share < 0.5 ? vec4(2.0, 2.0, 2.0, 1.0) : projection * vec4(vertex * share, 1.0);
}
