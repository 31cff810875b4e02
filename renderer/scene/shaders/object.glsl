// What the vertex shaders of faces and edges share.
precision highp float;

// The camera's place is subtracted first, which keeps far parts of the world steady.
uniform vec3 eye;
uniform mat4 projection;
// The drag in progress.
uniform mat4 selectionTransform;
uniform highp sampler2D table;

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 look;
layout(location = 2) in float state;

const float SELECTED_OBJECT = 1.0;
const float SELECTED_FACE = 2.0;
const float HIDDEN = 3.0;
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

vec3 worldPosition() {
  return state == SELECTED_OBJECT ? (selectionTransform * vec4(position, 1.0)).xyz : position;
}

vec4 tableEntry() {
  return texelFetch(table, ivec2(look.xy), 0);
}

vec3 colourOf(vec4 entry) {
  return vec3((ivec3(entry.w) >> ivec3(16, 8, 0)) & 255) / 255.0;
}
