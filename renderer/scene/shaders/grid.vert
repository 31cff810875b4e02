precision highp float;

uniform vec2 halfSize;

in vec3 position;

// Device pixels from the view's centre.
out vec2 pixel;

void main() {
  pixel = position.xy * halfSize;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}
