import { create } from 'zustand';
import { INKS, type Inks, type Theme } from '../../figures/inks';

const system = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (system.matches ? 'dark' : 'light');

export const useTheme = create<Theme>(systemTheme);

function apply(theme: Theme): void {
  document.documentElement.style.colorScheme = theme;
  useTheme.setState(theme, true);
}

export const toggleTheme = (): void => apply(useTheme.getState() === 'dark' ? 'light' : 'dark');

system.addEventListener('change', () => apply(systemTheme()));

export const useInks = (): Inks => INKS[useTheme()];
