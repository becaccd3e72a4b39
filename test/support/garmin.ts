// Stands in for Garmin Connect: a payload as its API and the Garmin MCP are recorded to give it back.
// Each is written apart from the code under test, on plain JSON.
const copy = (value) => JSON.parse(JSON.stringify(value));

/** Every step and repeat of a payload or a read, in order. */
export function garminSteps(workout) {
  const walk = (steps) => steps.flatMap((step) => [step, ...walk(step.workoutSteps ?? step.steps ?? [])]);
  return (workout.workoutSegments ?? workout.segments).flatMap((segment) =>
    walk(segment.workoutSteps ?? segment.steps),
  );
}

/** Garmin adds ids, estimates, nulls and defaults, and stores numbers with less precision. */
export function rawRead(payload) {
  const read = { workoutId: 1234, ownerId: 7, description: null, estimatedDurationInSecs: 1, ...copy(payload) };
  for (const step of garminSteps(read)) {
    const defaults =
      step.type === "RepeatGroupDTO"
        ? { skipLastRestStep: null }
        : {
            description: null,
            endConditionCompare: "gt",
            preferredEndConditionUnit: null,
            targetValueOne: null,
            targetValueTwo: null,
            targetValueUnit: null,
            zoneNumber: null,
            secondaryTargetType: null,
            strokeType: { strokeTypeId: 0, strokeTypeKey: null, displayOrder: 0 },
            equipmentType: { equipmentTypeId: 0, equipmentTypeKey: null, displayOrder: 0 },
            category: null,
            exerciseName: null,
            weightValue: -1,
            weightUnit: { unitId: 8, unitKey: "kilogram", factor: 1000 },
          };
    Object.assign(step, { ...defaults, ...step, stepId: 9000 + step.stepOrder, childStepId: null });
    if (step.endCondition.conditionTypeId === 1) step.endConditionValue = 10;
    if (step.targetValueOne) step.targetValueOne = Math.fround(step.targetValueOne);
  }
  return read;
}

function curatedTarget(prefix, type, low, high, zone) {
  if (!type || type.workoutTargetTypeKey === "no.target") return {};
  return {
    [`${prefix}target_type`]: type.workoutTargetTypeKey,
    [`${prefix}target_value_low`]: low,
    [`${prefix}target_value_high`]: high,
    [`${prefix}target_zone`]: zone,
  };
}

function curatedStep(step) {
  const { secondaryTargetType, secondaryTargetValueOne, secondaryTargetValueTwo, secondaryZoneNumber } = step;
  return {
    order: step.stepOrder,
    type: step.stepType.stepTypeKey,
    description: step.description,
    end_condition: step.endCondition.conditionTypeKey,
    end_condition_value: step.endConditionValue || undefined,
    ...curatedTarget("", step.targetType, step.targetValueOne, step.targetValueTwo, step.zoneNumber),
    ...curatedTarget(
      "secondary_",
      secondaryTargetType,
      secondaryTargetValueOne,
      secondaryTargetValueTwo,
      secondaryZoneNumber,
    ),
    category: step.category,
    exercise_name: step.exerciseName || undefined,
    weight_value: step.weightValue,
    weight_unit: step.weightUnit?.unitKey,
    repeat_count: step.numberOfIterations,
    steps: step.workoutSteps?.map(curatedStep),
  };
}

/** The older curated read, which has no strokes, units or pool. */
export function curatedRead(payload) {
  const sport = payload.sportType.sportTypeKey;
  const segments = payload.workoutSegments.map((segment, index) => ({
    order: index + 1,
    sport,
    steps: segment.workoutSteps.map(curatedStep),
  }));
  return copy({ id: 1234, name: payload.workoutName, sport, description: payload.description, segments });
}
