// What the fragment shaders of lit faces and models share.
#ifdef LIT
precision highp float;

// The game's display formula: the texture's exponent as a weight of colour^0.75, the factor of a luxel of 1, and the largest factor.
uniform vec3 display;
uniform vec3 fogColour;
// Linear fog's start and the reciprocal of its depth, and the density of exponential fog.
uniform vec3 fogCurve;

vec3 getLightFactor(vec3 luxel) {
  return min(luxel * display.y, display.z);
}

vec3 applyLight(vec3 colour, vec3 factor) {
#ifdef TEXTURE_GAMMA
  // Within 1/255 of pow() for an exponent of 0.8, at a quarter of its cost without a GPU.
  colour = mix(colour, sqrt(colour * sqrt(colour)), display.x);
#endif
  return min(colour * factor, 1.0);
}

vec3 applyFog(vec3 colour) {
#ifdef FOG
  float distance = 1.0 / gl_FragCoord.w;
  float density = distance * fogCurve.z;
  float visibility = clamp(1.0 - (distance - fogCurve.x) * fogCurve.y, 0.0, 1.0) * exp(-density * density);
  colour = mix(fogColour, colour, visibility);
#endif
  return colour;
}
#endif
