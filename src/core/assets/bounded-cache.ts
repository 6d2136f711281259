/** Forgets what was used longest ago once its values weigh more than `capacity` bytes. */
export class BoundedCache<Key, Value> {
  private readonly items = new Map<Key, { value: Value; weight: number }>();
  private weight = 0;

  constructor(private readonly capacity: number) {}

  get(key: Key): Value | undefined {
    const item = this.items.get(key);
    if (!item) return undefined;
    this.items.delete(key);
    this.items.set(key, item);
    return item.value;
  }

  set(key: Key, value: Value, weight: number): Value {
    this.forget(key);
    this.items.set(key, { value, weight });
    this.weight += weight;
    for (const oldest of this.items.keys()) {
      if (this.weight <= this.capacity) break;
      this.forget(oldest);
    }
    return value;
  }

  forget(key: Key): void {
    this.weight -= this.items.get(key)?.weight ?? 0;
    this.items.delete(key);
  }
}
