// Gets a browser for the tests, unless one is installed.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from './browser.js';

if (!findBrowser()) {
  const isDebianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const fromPlaywright = 'npx playwright install --no-shell chromium';
  const fromDebian = 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core';
  execSync(isDebianRoot ? `(${fromDebian}) || ${fromPlaywright}` : fromPlaywright, {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}
