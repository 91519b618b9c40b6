      <DoubleVectorProperty name="Period" command="SetPeriod" number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Repeats the data's first period, which takes this much time. The first step
          replaces any closing step. 0 does not repeat.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="NumberOfPeriods" command="SetNumberOfPeriods" number_of_elements="1"
                         default_values="10">
        <IntRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Period" value="0" inverse="1"/>
        </Hints>
        <Documentation>How many periods to trace for, from the start time. 0 does not repeat.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Timeline">
        <Property name="Period"/>
        <Property name="NumberOfPeriods"/>
      </PropertyGroup>

      <IntVectorProperty name="Boundaries" command="SetBoundaries" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Walls"/>
          <Entry value="2" text="Openings"/>
        </EnumerationDomain>
        <Documentation>Particles slide along walls and end at openings. Automatic tells them apart from
          the flow. Walls lets no particle leave. Openings lets particles leave wherever the velocity
          points out, except at the sides of a wedge.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="WallBoxes" command="AddWallBox" clean_command="ClearWallBoxes"
                            repeat_command="1" number_of_elements_per_command="6" argument_is_array="1"
                            number_of_elements="0" panel_visibility="advanced">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="X Min"/>
            <ComponentLabel component="1" label="X Max"/>
            <ComponentLabel component="2" label="Y Min"/>
            <ComponentLabel component="3" label="Y Max"/>
            <ComponentLabel component="4" label="Z Min"/>
            <ComponentLabel component="5" label="Z Max"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>Boundary faces whose centres are in one of these boxes are walls, even at a seam.
          Each box is six coordinates: the lowest and highest x, then y, then z. It may be flat. At most
          32 boxes.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="OpeningBoxes" command="AddOpeningBox" clean_command="ClearOpeningBoxes"
                            repeat_command="1" number_of_elements_per_command="6" argument_is_array="1"
                            number_of_elements="0" panel_visibility="advanced">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="X Min"/>
            <ComponentLabel component="1" label="X Max"/>
            <ComponentLabel component="2" label="Y Min"/>
            <ComponentLabel component="3" label="Y Max"/>
            <ComponentLabel component="4" label="Z Min"/>
            <ComponentLabel component="5" label="Z Max"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>Boundary faces whose centres are in one of these boxes are openings, unless a
          wall box holds them too. Their coordinates are as in Wall Boxes.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PeriodicTranslations" command="SetPeriodicTranslations"
                            number_of_elements="9" argument_is_array="1"
                            default_values="0 0 0 0 0 0 0 0 0" panel_visibility="advanced">
        <Documentation>Up to three vectors in the mesh's units, each from a periodic boundary to its
          partner. A particle that leaves through one comes back through the other. Zeros are
          unused.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PeriodicAngle" command="SetPeriodicAngle" number_of_elements="1"
                            default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0" max="180"/>
        <Documentation>The angle in degrees between the two sides of a periodic sector. 0 is none. At
          most 180.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PeriodicAxis" command="SetPeriodicAxis" number_of_elements="3"
                            default_values="0 0 1" panel_visibility="advanced">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="PeriodicAngle" value="0" inverse="1"/>
        </Hints>
        <Documentation>The direction of a periodic sector's axis.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PeriodicCenter" command="SetPeriodicCenter" number_of_elements="3"
                            default_values="0 0 0" panel_visibility="advanced">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="PeriodicAngle" value="0" inverse="1"/>
        </Hints>
        <Documentation>The coordinates of a point on a periodic sector's axis.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Boundaries">
        <Property name="Boundaries"/>
        <Property name="WallBoxes"/>
        <Property name="OpeningBoxes"/>
        <Property name="PeriodicTranslations"/>
        <Property name="PeriodicAngle"/>
        <Property name="PeriodicAxis"/>
        <Property name="PeriodicCenter"/>
      </PropertyGroup>

      <IntVectorProperty name="Integrator" command="SetIntegrator" number_of_elements="1" default_values="2">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Euler"/>
          <Entry value="1" text="RK3"/>
          <Entry value="2" text="RK4"/>
          <Entry value="3" text="DOPRI5"/>
        </EnumerationDomain>
        <Documentation>The Runge-Kutta method, of order 1, 3, 4 or 5.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="StepControl" command="SetAdaptive" number_of_elements="1" default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="1" text="Adaptive"/>
          <Entry value="0" text="Fixed"/>
        </EnumerationDomain>
        <Documentation>Adaptive steps keep Tolerance, and are short enough to skip no cell. Fixed steps
          of Step Size count from each data time. Both are cut short at data times.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Tolerance" command="SetTolerance" number_of_elements="1"
                            default_values="1e-6">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="StepControl" value="1"/>
        </Hints>
        <Documentation>The estimated error allowed in one adaptive step, as a share of the domain's
          diagonal. From 1e-12 to 1.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="StepSize" command="SetStepSize" number_of_elements="1"
                            default_values="0.01">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="StepControl" value="0"/>
        </Hints>
        <Documentation>The time that one fixed step covers. It must be over 0.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Device" command="SetDevice" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="CPU"/>
          <Entry value="2" text="CUDA"/>
        </EnumerationDomain>
        <Documentation>Auto uses a CUDA GPU if there is one. If its memory runs out, Auto warns and goes
          on with the CPU. CUDA is an error where there is none. All give the same bits.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="SpreadParticles" command="SetSpreadParticles" number_of_elements="1"
                         default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>Under MPI, gives every rank the whole mesh and a share of the particles. That
          balances better when the particles crowd together, if the mesh fits.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="MemoryBudget" command="SetMemoryBudget" number_of_elements="1"
                            default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Megabytes on each rank, shared evenly between prepared time steps and checkpoints
          of the particles, which make scrubbing and looping quick. 0 takes a quarter of the machine's
          memory, divided by its ranks. Three steps are kept whatever this is.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Integration">
        <Property name="Integrator"/>
        <Property name="StepControl"/>
        <Property name="Tolerance"/>
        <Property name="StepSize"/>
        <Property name="Device"/>
        <Property name="SpreadParticles"/>
        <Property name="MemoryBudget"/>
      </PropertyGroup>

