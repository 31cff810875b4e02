precision highp float;

uniform vec3 eye;
uniform mat4 projection;
uniform mat4 selectionTransform;
// As in model.frag.
uniform vec3 skinUse;

in vec3 position;
in vec3 normal;
in vec2 uv;
// For each entity: the rows of its placement, and its state as in object.glsl.
in vec4 row0;
in vec4 row1;
in vec4 row2;
in float state;
#ifdef LIT
// The luxel under the entity.
in vec3 light;
flat out vec3 luxel;
#endif

out vec2 place;
out float brightness;
flat out float isSelected;

void main() {
  isSelected = float(state == 1.0);
  mat4 placement = transpose(mat4(row0, row1, row2, vec4(0.0, 0.0, 0.0, 1.0)));
  if (state == 1.0) placement = selectionTransform * placement;
  vec3 world = (placement * vec4(position, 1.0)).xyz;
#ifdef SPRITE
  mat4 rows = transpose(projection);
  vec3 up = skinUse.z == 1.0 ? normalize(rows[1].xyz) : vec3(0.0, 0.0, 1.0);
  vec3 offset = position.z * up - position.y * normalize(rows[0].xyz);
  if (skinUse.z > 0.0) world = placement[3].xyz + length(row0.xyz) * offset;
  brightness = 1.0;
#else
  brightness = 0.8 + dot(mat3(placement) * normal, vec3(0.08, 0.14, 0.2));
#endif
#ifdef LIT
  luxel = light / 255.0;
#endif
  place = uv;
  gl_Position = state == 3.0 ? vec4(2.0, 2.0, 2.0, 1.0) : projection * vec4(world - eye, 1.0);
}
