precision highp float;

uniform vec3 eye;
uniform mat4 projection;
uniform vec3 guideColour;

in vec3 position;

flat out vec4 colour;
out float fade;

void main() {
  colour = vec4(guideColour, 1.0);
  fade = 1.0;
  gl_Position = projection * vec4(position - eye, 1.0);
}
