/** One program draws every surface, so that switching models never waits for the compiler. */
export const VERTEX_SHADER = /* glsl */ `
  #include <morphtarget_pars_vertex>
  attribute vec4 prelight;
  attribute vec2 secondUv;
  uniform bool isPrelit, isLit, hasNormals, hasSecondUv, showsVertexColours, isSky, isSprite;
  uniform vec4 tint;
  uniform vec3 ambient, sunColour, sunDirection;
  uniform mat3 uvTransform, secondUvTransform;
  varying vec4 colour, uvs;
  varying vec3 viewPosition, viewNormal;

  void main() {
    vec3 transformed = position;
    #include <morphtarget_vertex>
    mat4 toView = modelViewMatrix;
    #ifdef USE_INSTANCING
      toView *= instanceMatrix;
    #endif
    viewPosition = (toView * vec4(transformed, 1.0)).xyz;
    if (isSprite) viewPosition = toView[3].xyz + vec3(transformed.xy * vec2(length(toView[0]), length(toView[1])), 0.0);
    vec3 turned = hasNormals ? mat3(toView) * normal : vec3(0.0);
    viewNormal = turned / max(length(turned), 1e-12);

    colour = isPrelit ? prelight : vec4(vec3(isLit ? 0.0 : 1.0), 1.0);
    if (isLit) colour.rgb += ambient + sunColour * max(0.0, -dot(viewNormal, mat3(viewMatrix) * sunDirection));
    if (!showsVertexColours) colour = vec4(1.0);
    colour = min(colour, 1.0) * tint;

    uvs.xy = (uvTransform * vec3(uv, 1.0)).xy;
    uvs.zw = (secondUvTransform * vec3(hasSecondUv ? secondUv : uv, 1.0)).xy;
    gl_Position = projectionMatrix * vec4(viewPosition, 1.0);
    // Whatever its size, the sky stays between the near and far planes.
    if (isSky) gl_Position.z = 0.0;
  }
`;

export const FRAGMENT_SHADER = /* glsl */ `
  uniform sampler2D baseMap, dualMap, environmentMap;
  uniform bool hasBase, isFaceShaded, showsTextures, showsChecker, isSky;
  uniform ivec2 dualFactors;
  uniform float environmentStrength;
  uniform vec2 fogRange;
  uniform vec3 fogColour;
  varying vec4 colour, uvs;
  varying vec3 viewPosition, viewNormal;

  // RenderWare's blend factors: each even one up to 10 is one minus the one before.
  vec3 blendFactor(int factor, vec4 source, vec4 destination) {
    int pair = (factor - 1) >> 1;
    vec3 value = pair == 1 ? source.rgb : pair == 2 ? source.aaa : pair == 3 ? destination.aaa
      : pair == 4 ? destination.rgb : pair == 5 ? vec3(min(source.a, 1.0 - destination.a)) : vec3(0.0);
    return (factor & 1) == 0 ? 1.0 - value : value;
  }

  void main() {
    vec4 texel = vec4(1.0);
    if (showsChecker) {
      vec2 square = floor(uvs.xy * 8.0);
      texel.rgb = mix(vec3(fract(uvs.xy), 0.7), vec3(1.0), 0.25) * (0.55 + 0.45 * mod(square.x + square.y, 2.0));
    } else if (showsTextures) {
      if (hasBase) texel = texture2D(baseMap, uvs.xy);
      if (dualFactors.x > 0) {
        vec4 second = texture2D(dualMap, uvs.zw);
        texel.rgb = second.rgb * blendFactor(dualFactors.x, second, texel) + texel.rgb * blendFactor(dualFactors.y, second, texel);
      }
    }
    vec4 pixel = texel * colour;
    if (environmentStrength > 0.0 && showsTextures) {
      pixel.rgb += environmentStrength * texture2D(environmentMap, viewNormal.xy * vec2(0.5, -0.5) + 0.5).rgb;
    }
    if (isFaceShaded) {
      vec3 face = cross(dFdx(viewPosition), dFdy(viewPosition));
      pixel.rgb *= 0.4 + 0.6 * abs(dot(face / max(length(face), 1e-20), vec3(0.33, 0.67, 0.67)));
    }
    if (pixel.a < 0.002) discard;
    if (!isSky && fogRange.y > fogRange.x) {
      // The game's far clip plane is where its fog ends, so the sky shows beyond that.
      if (-viewPosition.z > fogRange.y) discard;
      pixel.rgb = mix(pixel.rgb, fogColour, clamp((-viewPosition.z - fogRange.x) / (fogRange.y - fogRange.x), 0.0, 1.0));
    }
    gl_FragColor = pixel;
  }
`;
