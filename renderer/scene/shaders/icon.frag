precision highp float;

uniform sampler2D skin;

in vec2 uv;
flat in vec3 tint;
flat in vec3 outlineColour;

out vec4 fragment;

void main() {
  vec4 texel = texture(skin, uv);
  if (texel.a < 0.4) discard;
  fragment = vec4(mix(outlineColour, tint, texel.r), 1.0);
}
