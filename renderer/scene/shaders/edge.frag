precision highp float;

flat in vec4 colour;
// A software driver keeps each input for each line, and a 2D view has tens of thousands.
#ifdef SOLID
const float fade = 1.0;
#else
in float fade;
#endif

out vec4 fragment;

void main() {
  fragment = vec4(colour.rgb, colour.a * clamp(fade, 0.0, 1.0));
}
