import { Component, type ReactNode } from 'react';
import { type Problem, toProblem } from '../../../core/assets/problem';
import { Failure } from './states';

/** Keeps a panel that throws from taking the page with it. */
export class ErrorBoundary extends Component<{ name: string; children: ReactNode }, { problem?: Problem }> {
  override state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown): { problem: Problem } {
    return { problem: toProblem(error) };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    return problem ? <Failure name={this.props.name} problem={problem} /> : this.props.children;
  }
}
