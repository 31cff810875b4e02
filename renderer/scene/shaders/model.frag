precision highp float;

uniform sampler2D skin;
// Whether there is a skin, whether it is masked, and a sprite's facing: 0 fixed, 1 the view, 2 upright.
uniform vec3 skinUse;
uniform vec3 selectionColour;
uniform vec2 tints;

in vec2 place;
in float brightness;
flat in float isSelected;
#ifdef LIT
uniform bool isLightOnly;

flat in vec3 luxel;
#endif

out vec4 fragment;

void main() {
  vec4 texel = skinUse.x > 0.0 ? texture(skin, place) : vec4(0.7, 0.7, 0.7, 1.0);
#ifdef SPRITE
  // Glows are painted on black, which the game adds to what is behind.
  float cover = texel.a * max(skinUse.y, max(texel.r, max(texel.g, texel.b)));
  fragment = vec4(mix(texel.rgb * texel.a, selectionColour * cover, isSelected * tints.x), cover);
#else
#ifndef SOLID
  if (skinUse.y > 0.0 && texel.a < 0.5) discard;
#endif
  vec3 colour = texel.rgb * brightness;
#ifdef LIT
  colour = applyFog(isLightOnly ? luxel * brightness : applyLight(colour, getLightFactor(luxel)));
#endif
  fragment = vec4(mix(colour, selectionColour, isSelected * tints.x), 1.0);
#endif
}
